import type { SymbolKind } from '@seismo/facts/analysis';
import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { Base } from '@seismo/facts/file-facts';
import type { DeclarationInput } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { unquoted } from './expressions';
import { payloadName } from './patterns';
import { bindingsOf, StatementReader } from './statements';
import { isType, readTypeParameters, typeIn, writtenType } from './types';

const TYPE_KINDS: Readonly<Record<string, SymbolKind>> = { enum: 'enum', protocol: 'interface' };
const KEYWORD_NAMES: Readonly<Record<string, string>> = {
  init_declaration: 'init',
  deinit_declaration: 'deinit',
  subscript_declaration: 'subscript',
};

export class SwiftReader extends StatementReader {
  protected declaration(node: SyntaxNode): ExprId | undefined {
    switch (node.type) {
      case 'import_declaration':
        this.import(node);
        break;
      case 'class_declaration':
      case 'protocol_declaration':
        if (node.field('declaration_kind')?.type === 'extension') this.extension(node);
        else this.type(node);
        break;
      case 'function_declaration':
      case 'protocol_function_declaration':
      case 'init_declaration':
      case 'deinit_declaration':
      case 'subscript_declaration':
        this.function(node);
        break;
      case 'property_declaration':
      case 'protocol_property_declaration':
        if (this.isMember || this.b.scope === 0)
          for (const parts of bindingsOf(node)) this.property(node, parts);
        else this.localVariables(node);
        break;
      case 'enum_entry':
        this.cases(node);
        break;
      case 'typealias_declaration':
      case 'associatedtype_declaration':
        this.alias(node);
        break;
      default:
        return undefined;
    }
    return UNKNOWN;
  }

  private get isMember(): boolean {
    return this.b.currentScope.kind === 'type' || this.b.currentScope.kind === 'extension';
  }

  private import(node: SyntaxNode): void {
    const path = node.child('identifier')?.children.map(({ text }) => text) ?? [];
    const exported = node.text.includes('@_exported') || undefined;
    const namesOne = node.tokens.length > 1;
    this.b.import(node, namesOne ? { path, as: path.at(-1), exported } : { path, wildcard: true, exported });
    if (!namesOne) this.b.import(node, { path: path.slice(0, 1), as: path[0] });
  }

  private type(node: SyntaxNode): void {
    const kind = TYPE_KINDS[node.field('declaration_kind')?.type ?? ''] ?? 'class';
    const name = node.field('name');
    if (!name) return;
    const input = { ...common(node, node.field('body')), name: unquoted(name).text, kind, static: undefined };
    this.b.declare(node, input, (_, body) => {
      const members = node.field('body')?.children ?? [];
      readTypeParameters(this.b, node);
      body.bases = this.bases(node);
      this.attributes(node);
      this.readAll(members);
      if (node.hasToken('struct') && !members.some(({ type }) => type === 'init_declaration')) {
        this.memberwiseInitialiser(node, body.owner!);
      }
    });
  }

  /** A struct with no initialiser in its body gets one that takes its stored properties. */
  private memberwiseInitialiser(node: SyntaxNode, standsFor: number): void {
    const { b } = this;
    const parameters = b.facts.declarations
      .slice(standsFor)
      .filter(
        (member) =>
          member.scope === b.scope && member.role === 'variable' && !member.static && !member.hidden,
      )
      .map(({ symbol: { name }, type }) => ({ name, label: name, type, optional: true }) as const);
    b.declare(node, {
      name: 'init',
      kind: 'method',
      role: 'constructor',
      hidden: true,
      standsFor,
      parameters,
    });
  }

  private extension(node: SyntaxNode): void {
    const name = node.field('name');
    if (!name) return;
    const target = writtenType(this.b, name);
    const typeName =
      { array_type: 'Array', dictionary_type: 'Dictionary' }[name.type] ?? name.text.replace(/<.*/s, '');
    this.b.extension(typeName, (scope) => {
      scope.target = target;
      scope.bases = this.bases(node);
      const constraints = node
        .child('type_constraints')
        ?.childrenOf('type_constraint')
        .flatMap(({ children }) => children);
      scope.conditions = constraints?.map((each) => ({
        parameter: each.children[0]?.text ?? '',
        type: typeIn(this.b, each) ?? UNKNOWN,
      }));
      this.readAll(node.field('body')?.children ?? []);
    });
  }

  private bases(node: SyntaxNode): Base[] {
    return node
      .childrenOf('inheritance_specifier')
      .flatMap(({ children }) => children.filter(isType))
      .map((type) => ({ type: writtenType(this.b, type) }));
  }

  /** Property wrappers, result builders and global actors are types. */
  private attributes(node: SyntaxNode): void {
    for (const { children } of node.child('modifiers')?.childrenOf('attribute') ?? []) {
      const [type, ...args] = children;
      if (!type || !/^[A-Z]/.test(type.text)) continue;
      const written = this.read(type);
      this.readAll(args.filter(({ type }) => type !== 'simple_identifier'));
      if (
        node.type !== 'property_declaration' ||
        node.field('computed_value') ||
        /^(IB|NS)[A-Z]|Actor$/.test(type.text)
      )
        continue;
      // A wrapper is constructed. Its initialisers tend to differ only in constraints, so which one is left unbound.
      this.b.call(written, [UNKNOWN], { constructs: true, labels: ['(wrapped)'] });
      this.b.call(this.b.member(UNKNOWN, { text: 'init', line: type.line }));
    }
  }

  private function(node: SyntaxNode): void {
    const { b } = this;
    const body = node.field('body') ?? node.child('computed_property');
    const name = KEYWORD_NAMES[node.type] ?? node.field('name')?.text.replaceAll('`', '') ?? '';
    const defaults = [...node.children, ...node.tokens].filter(
      ({ fieldName }) => fieldName === 'default_value',
    );
    const input = {
      ...common(node, body, defaults),
      name,
      kind: this.isMember ? 'method' : 'function',
      role: name === 'init' ? 'constructor' : 'function',
      abstract: node.parent?.type === 'protocol_body' || undefined,
      async:
        [node, ...node.childrenOf('parameter').flatMap((each) => each.descendants('function_type'))].some(
          (each) => each.hasToken('async'),
        ) || undefined,
    } as const;
    b.declare(node, input, (declaration) => {
      readTypeParameters(b, node);
      this.attributes(node);
      declaration.parameters = [];
      const written = node.childrenOf('parameter');
      for (const [index, parameter] of written.entries()) {
        const [label = '', local = label] = parameter
          .childrenOf('simple_identifier')
          .map((each) => unquoted(each).text);
        const type = typeIn(b, parameter);
        const value = defaults.find(
          ({ start }) => start > parameter.start && start < (written[index + 1] ?? { start: node.end }).start,
        );
        const variadic = parameter.text.endsWith('...') || undefined;
        const isUnlabelled = label === '_' || (name === 'subscript' && !parameter.field('external_name'));
        this.read(value, type);
        b.parameter(
          { name: local, label: isUnlabelled ? '' : label, type, optional: value && true, variadic },
          { type: variadic ? b.builtin('Array', type ?? UNKNOWN) : type },
        );
      }
      if (name !== 'init') declaration.type = typeIn(b, node) ?? b.builtin('Void');
      // With no label to go by, `Array(x)` may be any of the type's own initialisers.
      else if (
        node.parent?.parent?.hasToken('extension') &&
        declaration.parameters.every(({ label, variadic, optional }) => !label && !variadic && !optional)
      )
        declaration.oneOfMany = true;
      this.accessors(body, declaration.type ?? UNKNOWN);
    });
  }

  /** A body, or a block of `get`, `set`, `willSet` and `didSet`. */
  private accessors(block: SyntaxNode | undefined, type: ExprId): void {
    const { b } = this;
    for (const part of block?.children ?? []) {
      if (part.type === 'statements') this.body(part, type);
      else {
        b.block(() => {
          const names = ['newValue', 'oldValue', part.child('simple_identifier')?.text];
          for (const name of names) if (name) b.local(name, { type });
          this.body(part.child('statements'), type);
        });
      }
    }
  }

  private property(node: SyntaxNode, [pattern, ...parts]: SyntaxNode[]): void {
    const name = pattern?.child('simple_identifier');
    if (!name) return this.localVariables(node);
    const value = parts.find(({ fieldName }) => fieldName === 'value');
    const block = parts.find(({ type }) => type === 'computed_property' || type === 'willset_didset_block');
    const annotation = parts.find(({ type }) => type === 'type_annotation');
    const input = common(node, pattern);
    const isConstant =
      node.child('value_binding_pattern')?.text === 'let' && (input.static || !this.isMember);
    const signature =
      `${input.signature} ${pattern!.text}${annotation ? signatureOf(annotation) : ''}`.trim();
    const abstract = node.parent?.type === 'protocol_body' || undefined;
    const kind = isConstant ? 'constant' : 'property';
    const role = abstract || block?.type === 'computed_property' ? 'getter' : 'variable';
    this.b.declare(
      node,
      { ...input, name: unquoted(name).text, kind, role, signature, abstract },
      (declaration) => {
        this.attributes(node);
        declaration.type = typeIn(this.b, annotation);
        if (value) declaration.values = [this.read(value, declaration.type)];
        this.accessors(block, declaration.type ?? UNKNOWN);
      },
    );
  }

  private cases(node: SyntaxNode): void {
    const { b } = this;
    for (const [index, name] of node.children.entries()) {
      if (name.fieldName !== 'name') continue;
      const next = node.children[index + 1];
      const written = next?.type === 'enum_type_parameters' ? next.children.filter(isType) : [];
      const { text } = unquoted(name);
      const types: ExprId[] = [];
      const signature = `case ${text}${written.length ? `(${written.map((type) => signatureOf(type)).join(', ')})` : ''}`;
      b.declare(
        node,
        { name: text, kind: 'constant', signature, doc: docBefore(node), static: true },
        (declaration) => {
          declaration.type = b.self('selfType');
          types.push(...written.map((type) => writtenType(b, type)));
          if (!types.length) return;
          declaration.role = 'function';
          declaration.parameters = types.map((type, at) => {
            const before = next!.children[next!.children.indexOf(written[at]!) - 1];
            const label =
              before?.type === 'simple_identifier' &&
              next!.children[next!.children.indexOf(before) - 1]?.text !== '_'
                ? before.text
                : '';
            return { name: label, label, type, optional: true };
          });
        },
      );
      types.forEach((type, at) =>
        b.declare(node, { name: payloadName(text, at), kind: 'property', hidden: true, type }),
      );
    }
  }

  /** An associated type stands for its bound. */
  private alias(node: SyntaxNode): void {
    const name = node.child('type_identifier')?.text ?? '';
    this.b.declare(node, { ...common(node), name, kind: 'type', role: 'alias' }, (declaration) => {
      readTypeParameters(this.b, node);
      declaration.type = typeIn(this.b, node);
    });
  }
}

function common(
  node: SyntaxNode,
  until?: SyntaxNode,
  omit: SyntaxNode[] = [],
): Omit<DeclarationInput, 'name' | 'kind'> {
  const modifiers = node.child('modifiers');
  const words = [...(modifiers?.children ?? []), ...node.tokens].map(({ text }) => text);
  const extension = node.parent?.parent?.hasToken('extension') ? node.parent.parent : undefined;
  const inherited = extension?.child('modifiers')?.child('visibility_modifier')?.text ?? '';
  const isPrivate = [...words, inherited].some((word) => word === 'private' || word === 'fileprivate');
  return {
    signature: signatureOf(node, { until, omit: [...(modifiers?.childrenOf('attribute') ?? []), ...omit] }),
    doc: docBefore(node),
    exported: !isPrivate,
    fileLocal: isPrivate || undefined,
    private: isPrivate || undefined,
    static: words.includes('static') || words.includes('class') || undefined,
  };
}
