import { createRequire } from 'node:module';
import type * as Morph from 'ts-morph';
import type { ts } from 'ts-morph';
import { Source } from '@seismo/languages/syntax/node';
import {
  literal,
  UNKNOWN,
  type ClassExpr,
  type EntryExpr,
  type Expr,
  type Lines,
  type Outline,
  type PropertyExpr,
} from './outline';

/** Loaded by the first file that can hold a model, as most repositories have none. */
let morph: typeof Morph;
let is: typeof ts;
let project: Morph.Project;

export function readOutline(path: string, text: string): Outline {
  morph ??= createRequire(import.meta.url)('ts-morph') as typeof Morph;
  is = morph.ts;
  project ??= new morph.Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true });
  const file = project.createSourceFile(`/script${/\.[cm]?ts$/.test(path) ? '.ts' : '.tsx'}`, text, {
    overwrite: true,
  });
  try {
    return new OutlineReader(file.compilerNode).outline;
  } finally {
    file.forget();
  }
}

const member = (of: Expr, name: string): Expr => ({ kind: 'member', of, key: literal(name) });

class OutlineReader {
  readonly outline: Outline = { bindings: [], effects: [], exports: {}, reExported: [] };
  private readonly source: Source;
  private readonly scopes: Map<string, number>[] = [];
  /** What the function being read has returned so far. */
  private returned: Expr[] = [];

  constructor(private readonly file: ts.SourceFile) {
    this.source = new Source(file.text);
    this.block(file.statements);
  }

  private block(statements: readonly ts.Statement[]): void {
    this.scoped(() => {
      // Declared first, as a callback may name what a later statement defines.
      for (const statement of statements) {
        const declarations = is.isVariableStatement(statement)
          ? statement.declarationList.declarations
          : [statement];
        for (const each of declarations)
          if ('name' in each && each.name) this.declare(each.name as ts.BindingName);
        if (is.isImportDeclaration(statement)) this.imports(statement);
      }
      for (const statement of statements) this.statement(statement);
    });
  }

  private scoped<T>(read: () => T): T {
    this.scopes.push(new Map());
    const result = read();
    this.scopes.pop();
    return result;
  }

  private bind(name: string, value?: Expr): number {
    const binding = this.outline.bindings.push({ name, value, topLevel: this.scopes.length === 1 }) - 1;
    this.scopes.at(-1)?.set(name, binding);
    return binding;
  }

  private declare(name: ts.BindingName): void {
    if (is.isIdentifier(name)) this.bind(name.text);
    else if ('elements' in name)
      for (const each of name.elements) if (is.isBindingElement(each)) this.declare(each.name);
  }

  private named(name: string): Extract<Expr, { kind: 'name' }> {
    return { kind: 'name', name, binding: this.scopes.findLast((scope) => scope.has(name))?.get(name) };
  }

  private assign(name: ts.BindingName, value: Expr, exported = false): void {
    if (is.isObjectBindingPattern(name))
      for (const each of name.elements) {
        const part = each.dotDotDotToken ? value : member(value, (each.propertyName ?? each.name).getText());
        this.assign(
          each.name,
          each.initializer ? { kind: 'either', options: [part, this.expr(each.initializer)] } : part,
          exported,
        );
      }
    if (!is.isIdentifier(name)) return;
    const reference = this.named(name.text);
    const binding = this.outline.bindings[reference.binding ?? -1];
    if (binding && !binding.value) binding.value = hold(value, name.text);
    else this.outline.effects.push(hold(value, name.text));
    if (exported) this.outline.exports[name.text] = reference;
  }

  private imports({ importClause: clause, moduleSpecifier }: ts.ImportDeclaration): void {
    const add = (local: ts.Identifier, name: string): number =>
      this.bind(local.text, { kind: 'import', from: moduleSpecifier.getText().slice(1, -1), name });
    if (clause?.name) add(clause.name, 'default');
    const named = clause?.namedBindings;
    if (named && is.isNamespaceImport(named)) add(named.name, '*');
    else for (const each of named?.elements ?? []) add(each.name, (each.propertyName ?? each.name).text);
  }

  private statement(node: ts.Node): void {
    const { exports, effects, reExported } = this.outline;
    const has = (kind: ts.SyntaxKind): boolean =>
      is.canHaveModifiers(node) && !!is.getModifiers(node)?.some((each) => each.kind === kind);
    const exported = has(is.SyntaxKind.ExportKeyword);
    if (is.isVariableStatement(node)) {
      for (const { name, initializer } of node.declarationList.declarations)
        if (initializer) this.assign(name, this.expr(initializer), exported);
    } else if (
      is.isClassDeclaration(node) ||
      is.isEnumDeclaration(node) ||
      (is.isFunctionDeclaration(node) && node.body)
    ) {
      const value = is.isEnumDeclaration(node) ? this.enumeration(node) : this.expr(node);
      if (node.name) this.assign(node.name, value, exported);
      if (has(is.SyntaxKind.DefaultKeyword)) exports.default = node.name ? this.named(node.name.text) : value;
    } else if (is.isExportAssignment(node))
      exports[node.isExportEquals ? '=' : 'default'] = this.expr(node.expression);
    else if (is.isExportDeclaration(node)) {
      const from = node.moduleSpecifier?.getText().slice(1, -1);
      const take = (name: string): Expr => (from ? { kind: 'import', from, name } : this.named(name));
      if (!node.exportClause) reExported.push(from ?? '');
      else if (is.isNamespaceExport(node.exportClause)) exports[node.exportClause.name.text] = take('*');
      else
        for (const each of node.exportClause.elements)
          exports[each.name.text] = take((each.propertyName ?? each.name).text);
    } else if (is.isExpressionStatement(node)) effects.push(this.expr(node.expression));
    else if (is.isReturnStatement(node)) this.returned.push(this.expr(node.expression));
    else if (is.isBlock(node) || is.isModuleBlock(node)) this.block(node.statements);
    else if (!is.isExpression(node) && !is.isTypeNode(node))
      node.forEachChild((child) => this.statement(child));
  }

  private enumeration(node: ts.EnumDeclaration): Expr {
    let next = 0;
    const entries = node.members.map((each) => {
      const value = each.initializer ? this.expr(each.initializer) : literal(next);
      if (value.kind === 'literal' && typeof value.value === 'number') next = value.value + 1;
      return { key: this.key(each.name), value, line: this.lines(each).line };
    });
    return { kind: 'object', entries };
  }

  private expr(node: ts.Node | undefined): Expr {
    if (!node) return UNKNOWN;
    const { SyntaxKind } = is;
    if (is.isStringLiteralLike(node)) return literal(node.text);
    if (is.isNumericLiteral(node) || (is.isPrefixUnaryExpression(node) && /^-\d[\d.]*$/.test(node.getText())))
      return literal(Number(node.getText().replaceAll('_', '')));
    if (node.kind === SyntaxKind.TrueKeyword || node.kind === SyntaxKind.FalseKeyword)
      return literal(node.kind === SyntaxKind.TrueKeyword);
    if (node.kind === SyntaxKind.NullKeyword) return literal(null);
    if (node.kind === SyntaxKind.ThisKeyword || node.kind === SyntaxKind.SuperKeyword)
      return this.named('this');
    if (is.isIdentifier(node)) return this.named(node.text);
    if (is.isPropertyAccessExpression(node)) return member(this.expr(node.expression), node.name.text);
    if (is.isQualifiedName(node)) return member(this.expr(node.left), node.right.text);
    if (is.isElementAccessExpression(node))
      return { kind: 'member', of: this.expr(node.expression), key: this.expr(node.argumentExpression) };
    if (is.isArrayLiteralExpression(node))
      return { kind: 'array', items: node.elements.map((each) => this.expr(each)) };
    if (is.isSpreadElement(node)) return { kind: 'spread', of: this.expr(node.expression) };
    if (is.isObjectLiteralExpression(node))
      return { kind: 'object', entries: node.properties.map((each) => this.entry(each)) };
    if (is.isTemplateExpression(node)) return { kind: 'concat', parts: this.templateParts(node) };
    if (is.isTaggedTemplateExpression(node))
      return this.call(node, node.tag, [{ kind: 'array', items: this.templateParts(node.template) }]);
    if (is.isCallExpression(node) || is.isNewExpression(node))
      return this.call(node, node.expression, node.arguments?.map((each) => this.expr(each)) ?? []);
    if (is.isConditionalExpression(node))
      return { kind: 'either', options: [this.expr(node.whenTrue), this.expr(node.whenFalse)] };
    if (is.isBinaryExpression(node)) return this.binary(node);
    if (is.isClassLike(node)) return this.classOf(node);
    if (is.isFunctionLike(node)) return this.functionOf(node as ts.FunctionLikeDeclaration);
    const wraps =
      is.isParenthesizedExpression(node) ||
      is.isAssertionExpression(node) ||
      is.isSatisfiesExpression(node) ||
      is.isNonNullExpression(node) ||
      is.isAwaitExpression(node);
    return wraps ? this.expr(node.expression) : UNKNOWN;
  }

  private call(node: ts.Node, callee: ts.Node, args: Expr[]): Expr {
    const [first] = args;
    if (is.isIdentifier(callee) && callee.text === 'require' && first?.kind === 'literal')
      return { kind: 'import', from: String(first.value), name: '*' };
    return { kind: 'call', callee: this.expr(callee), args, at: node.end, ...this.lines(node) };
  }

  private templateParts(node: ts.TemplateLiteral): Expr[] {
    if (!is.isTemplateExpression(node)) return [literal(node.text)];
    return [
      literal(node.head.text),
      ...node.templateSpans.flatMap((span) => [this.expr(span.expression), literal(span.literal.text)]),
    ];
  }

  private binary({ left, operatorToken, right }: ts.BinaryExpression): Expr {
    const [operator, value] = [operatorToken.getText(), this.expr(right)];
    if (operator === '+') return { kind: 'concat', parts: [this.expr(left), value] };
    if (operator === '||' || operator === '??') return { kind: 'either', options: [this.expr(left), value] };
    if (operator !== '=') return operator === '&&' ? value : UNKNOWN;
    if (is.isIdentifier(left)) {
      this.assign(left, value);
      return this.named(left.text);
    }
    // Kept once, in a binding of its own, so that each place that it is stored means the same value.
    const stored: Expr = { kind: 'name', name: '', binding: this.bind('', value) };
    if (!is.isPropertyAccessExpression(left)) return stored;
    const owner = left.expression.getText();
    hold(value, owner === 'module' ? undefined : left.name.text);
    if (left.getText() === 'module.exports') this.outline.exports['='] = stored;
    else if (owner === 'exports' || owner === 'module.exports') this.outline.exports[left.name.text] = stored;
    const target = this.outline.bindings[this.named(owner).binding ?? -1]?.value;
    if (target?.kind === 'object')
      target.entries.push({ key: literal(left.name.text), value: stored, line: this.lines(left).line });
    return stored;
  }

  private key(name: ts.PropertyName): Expr {
    return is.isComputedPropertyName(name) ? this.expr(name.expression) : literal(name.text);
  }

  private entry(node: ts.ObjectLiteralElementLike): EntryExpr {
    const { line } = this.lines(node);
    if (is.isSpreadAssignment(node)) return { value: this.expr(node.expression), line };
    const value = is.isPropertyAssignment(node)
      ? node.initializer
      : is.isShorthandPropertyAssignment(node)
        ? node.name
        : node;
    return { key: this.key(node.name), value: this.expr(value), line };
  }

  private functionOf({ parameters: written, body }: ts.FunctionLikeDeclaration): Expr {
    const outer = this.returned;
    const returned: Expr[] = (this.returned = []);
    const parameters = this.scoped(() => {
      const bound = written.map(({ name, initializer, dotDotDotToken }) => {
        const binding = this.bind(is.isIdentifier(name) ? name.text : '');
        if (!is.isIdentifier(name)) {
          this.declare(name);
          this.assign(name, { kind: 'name', name: '', binding });
        }
        return { binding, fallback: initializer && this.expr(initializer), rest: dotDotDotToken && true };
      });
      if (body && is.isBlock(body)) this.block(body.statements);
      else if (body) returned.push(this.expr(body));
      return bound;
    });
    this.returned = outer;
    return {
      kind: 'function',
      parameters,
      returns: returned.length > 1 ? { kind: 'either', options: returned.reverse() } : returned[0],
    };
  }

  private classOf(node: ts.ClassLikeDeclaration): ClassExpr {
    const base = node.heritageClauses?.find(({ token }) => token === is.SyntaxKind.ExtendsKeyword)?.types[0];
    const name = node.name?.text ?? '';
    const head = {
      name,
      base: base && this.expr(base.expression),
      decorators: this.decorators(node),
      ...this.lines(node),
    };
    const self = is.isClassDeclaration(node) ? this.named(name) : { ...UNKNOWN, name };
    return this.scoped(() => {
      this.bind('this', self);
      return { kind: 'class', ...head, properties: node.members.map((each) => this.property(each)) };
    });
  }

  private decorators(node: ts.Node): Expr[] {
    return ((is.canHaveDecorators(node) && is.getDecorators(node)) || []).map((each) =>
      this.expr(each.expression),
    );
  }

  private property(node: ts.ClassElement): PropertyExpr {
    const { type, questionToken, initializer, modifiers } = node as Partial<ts.PropertyDeclaration>;
    const alternatives = type && is.isUnionTypeNode(type) ? [...type.types] : type ? [type] : [];
    const present = alternatives.filter((each) => !/^(null|undefined)$/.test(each.getText()));
    const typeNames: Expr[] = [];
    const collect = (part: ts.Node): void => {
      if (is.isTypeReferenceNode(part)) typeNames.push(this.expr(part.typeName));
      part.forEachChild(collect);
    };
    const created =
      !type && initializer && is.isNewExpression(initializer) ? initializer.typeArguments : undefined;
    (created ?? present).forEach(collect);
    if (is.isClassStaticBlockDeclaration(node)) this.statement(node.body);
    return {
      name: node.name?.getText().replace(/^['"]|['"]$/g, '') ?? '',
      decorators: this.decorators(node),
      type: type && present.map((each) => each.getText()).join(' | '),
      typeNames,
      optional: !!questionToken || present.length < alternatives.length,
      isStatic: !!modifiers?.some(({ kind }) => kind === is.SyntaxKind.StaticKeyword),
      value: is.isFunctionLike(node) ? this.expr(node) : initializer && this.expr(initializer),
      line: this.lines(node.name ?? node).line,
    };
  }

  private lines(node: ts.Node): Lines {
    return { line: this.source.lineAt(node.getStart(this.file)), endLine: this.source.lineAt(node.end - 1) };
  }
}

/** Notes the variable on each call of the chain that initialises it. */
function hold(value: Expr, name: string | undefined): Expr {
  if (value.kind === 'call') {
    value.holder ??= name;
    hold(value.callee, name);
  } else if (value.kind === 'member') hold(value.of, name);
  else if (value.kind === 'either') for (const option of value.options) hold(option, name);
  return value;
}
