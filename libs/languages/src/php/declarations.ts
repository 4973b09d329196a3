import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { Base, Declaration } from '@seismo/facts/file-facts';
import type { SymbolKind } from '@seismo/facts/analysis';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { ExpressionReader } from './expressions';
import { lastPart, NAME_NODES, namedType, writtenType } from './names';
import { documentedOr, readTemplates, tagTexts, typedTag, typedTags } from './phpdoc';

const TYPE_KINDS: Readonly<Record<string, SymbolKind>> = {
  class_declaration: 'class',
  anonymous_class: 'class',
  trait_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
};

export class PhpReader extends ExpressionReader {
  /** The properties of the class being read, by `$name`. */
  private properties = new Map<string, Declaration>();

  protected declaration(node: SyntaxNode): ExprId | undefined {
    switch (node.type) {
      case 'namespace_definition':
        this.namespace(node);
        return UNKNOWN;
      case 'function_definition':
      case 'method_declaration':
        this.function(node);
        return UNKNOWN;
      case 'const_declaration':
        for (const element of node.childrenOf('const_element')) this.constant(node, element);
        return UNKNOWN;
      case 'enum_case':
        this.constant(node, node);
        return UNKNOWN;
      case 'property_declaration':
        for (const element of node.childrenOf('property_element')) this.property(node, element);
        return UNKNOWN;
      case 'use_declaration':
        this.traits(node);
        return UNKNOWN;
      default:
        return TYPE_KINDS[node.type] && this.type(node, TYPE_KINDS[node.type]!);
    }
  }

  protected assignedProperty(target: SyntaxNode, value: ExprId): void {
    const property = this.properties.get(`$${target.field('name')?.text}`);
    if (property && property.type === undefined) (property.values ??= []).push(value);
  }

  private namespace(node: SyntaxNode): void {
    const { b } = this;
    b.scope = 0;
    b.open({ kind: 'namespace', name: node.field('name')?.text.split('\\') ?? [] });
    this.read(node.field('body'));
  }

  private type(node: SyntaxNode, kind: SymbolKind): ExprId {
    const { b } = this;
    const hidden = node.type === 'anonymous_class' || undefined;
    const name = node.field('name')?.text ?? `class@${b.facts.path}:${node.start}`;
    const doc = docBefore(node);
    const signature = hidden ? undefined : header(node, node.field('body'));
    const outer = this.properties;
    this.properties = new Map();
    b.declare(node, { name, kind, signature, doc, hidden }, (_, body) => {
      readTemplates(b, doc);
      this.read(node.field('attributes'));
      body.bases = this.bases(node, doc);
      this.documentedMembers(node, doc);
      this.read(node.field('body'));
    });
    this.properties = outer;
    return hidden ? b.name(name, 'type') : UNKNOWN;
  }

  private bases(node: SyntaxNode, doc: string | undefined): Base[] {
    const { b } = this;
    const generics = tagTexts(doc, 'extends', 'implements', 'template-extends', 'template-implements');
    const written = ['base_clause', 'class_interface_clause'].flatMap(
      (type) => node.child(type)?.children ?? [],
    );
    const bases = written.map((base): Base => {
      const generic = generics.find((text) => lastPart(text.split('<')[0]!) === lastPart(base.text));
      const documented = generic ? b.facts.expressions[typedTag(b, generic).type] : undefined;
      return {
        type: namedType(b, base.text, documented?.kind === 'generic' ? documented.args : [], base.line),
      };
    });
    if (node.type === 'enum_declaration') bases.push({ type: b.builtin('BackedEnum') });
    return [
      ...bases,
      ...typedTags(b, doc, 'mixin').map(({ type }): Base => ({ type, relation: 'embedded' })),
    ];
  }

  /** `@property` and `@method` announce what `__get` and `__call` supply. */
  private documentedMembers(node: SyntaxNode, doc: string | undefined): void {
    const { b } = this;
    for (const { type, subject } of typedTags(b, doc, 'property', 'property-read')) {
      if (subject?.startsWith('$')) b.declare(node, { name: subject, kind: 'property', hidden: true, type });
    }
    // A facade's tags repeat the methods of the class that it stands for.
    if (node.child('base_clause')?.text.endsWith('Facade')) return;
    const written = new Set(node.field('body')?.children.map((member) => member.field('name')?.text));
    for (const text of tagTexts(doc, 'method')) {
      const [, returns, name] = /^(?:static\s+)?(\S.*?)\s+(\w+)\(/.exec(text) ?? [];
      if (!returns || !name || written.has(name)) continue;
      b.declare(node, { name, kind: 'method', hidden: true, type: typedTag(b, returns).type });
    }
  }

  /** A trait's members come before the parent class's. `insteadof` and `as` pick or rename one. */
  private traits(node: SyntaxNode): void {
    const { b } = this;
    const names = node.children.filter(({ type }) => NAME_NODES.has(type));
    const traits = names.map((name): Base => ({ type: this.classOf(name), relation: 'trait' }));
    b.currentScope.bases?.unshift(...traits);
    for (const clause of node.child('use_list')?.children ?? []) {
      const [source] = clause.children;
      const [trait, method = source] = source?.children ?? [];
      const name = clause.type === 'use_as_clause' ? clause.children.at(-1) : method;
      if (!method || name?.type !== 'name' || name === source) continue;
      const owner = trait ? this.classOf(trait) : b.either(traits.map(({ type }) => type));
      const values = [b.member(owner, method.text)];
      b.declare(clause, { name: name.text, kind: 'property', hidden: true, values });
    }
  }

  private function(node: SyntaxNode): void {
    const { b } = this;
    const name = node.field('name')?.text ?? '';
    const [body, doc] = [node.field('body'), docBefore(node)];
    const parameters = node.field('parameters')?.children ?? [];
    const isMethod = node.type === 'method_declaration';
    const defaults = parameters.flatMap((each) => [each.field('default_value'), each.field('attributes')]);
    const classScope = b.scope;
    const input = {
      name,
      kind: isMethod ? 'method' : 'function',
      role: name === '__construct' ? 'constructor' : 'function',
      signature: header(node, body, defaults),
      doc,
      abstract: !body || undefined,
      // A function is global even when it is declared under `if (!function_exists(…))`.
      scope: isMethod ? classScope : this.namespaceScope(),
      ...modifiers(node),
    } as const;
    b.declare(node, input, (declaration) => {
      readTemplates(b, doc);
      this.read(node.field('attributes'));
      const documented = new Map(typedTags(b, doc, 'param').map(({ subject, type }) => [subject, type]));
      for (const parameter of parameters) {
        const variable = parameter.field('name')?.text.replace('&', '') ?? '';
        const type = documentedOr(b, documented.get(variable), writtenType(b, parameter.field('type')));
        const variadic = parameter.type === 'variadic_parameter' || undefined;
        const optional = parameter.field('default_value') ? true : undefined;
        this.readAll(
          parameter.children.filter(({ fieldName }) => /^(default_value|attributes)$/.test(fieldName ?? '')),
        );
        b.parameter(
          { name: variable, type, optional, variadic },
          { type: variadic ? b.builtin('array', type ?? UNKNOWN) : type },
        );
        if (parameter.type === 'property_promotion_parameter') {
          b.within(classScope, () => this.declareProperty(parameter, parameter, () => type));
        }
      }
      const returns = typedTags(b, doc, 'return').at(-1)?.type;
      declaration.type = documentedOr(b, returns, writtenType(b, node.field('return_type')));
      this.read(body);
    });
  }

  private namespaceScope(): number {
    let id = this.b.scope;
    for (;;) {
      const { kind, parent } = this.b.facts.scopes[id]!;
      if (kind === 'namespace' || parent === undefined) return id;
      id = parent;
    }
  }

  private property(node: SyntaxNode, element: SyntaxNode): void {
    this.declareProperty(node, element, (declaration) => {
      const value = this.read(element.field('default_value'));
      if (value !== UNKNOWN) declaration.values = [value];
      this.read(node.child('property_hook_list'));
      const documented = typedTags(this.b, declaration.symbol.doc, 'var')[0]?.type;
      return documentedOr(this.b, documented, writtenType(this.b, node.field('type')));
    });
  }

  private declareProperty(
    node: SyntaxNode,
    element: SyntaxNode,
    typeOf: (declaration: Declaration) => ExprId | undefined,
  ): void {
    const binds = element.field('name')?.text.replace('&', '') ?? '';
    const words = node.children.filter(
      ({ type, fieldName }) => type.endsWith('_modifier') || fieldName === 'type',
    );
    const signature = [...words.map(({ text }) => text), binds].join(' ');
    const input = { name: binds.slice(1), binds, signature, doc: docBefore(node), ...modifiers(node) };
    this.b.declare(node, { ...input, kind: 'property' }, (declaration) => {
      this.properties.set(binds, declaration);
      declaration.type = typeOf(declaration);
    });
  }

  private constant(node: SyntaxNode, element: SyntaxNode): void {
    const name = element.child('name')?.text ?? '';
    const isCase = node.type === 'enum_case';
    const signature = `${isCase ? 'case' : 'const'} ${name}`;
    const input = { name, signature, doc: docBefore(node), ...modifiers(node), static: true } as const;
    this.b.declare(node, { ...input, kind: 'constant' }, (declaration) => {
      const value = element.children.at(-1);
      if (value !== element.child('name')) declaration.values = [this.read(value)];
      if (isCase) declaration.type = this.b.self('selfType');
    });
  }
}

function header(node: SyntaxNode, until?: SyntaxNode, omit: (SyntaxNode | undefined)[] = []): string {
  return signatureOf(node, { until, omit: [node.field('attributes'), ...omit] });
}

function modifiers(node: SyntaxNode): { exported: boolean; static?: true; private?: true } {
  const isPrivate = node.child('visibility_modifier')?.text === 'private';
  // The class that uses a trait gets its private members too.
  const isLent = node.ancestor(...Object.keys(TYPE_KINDS))?.type === 'trait_declaration';
  return {
    exported: !isPrivate,
    static: node.child('static_modifier') ? true : undefined,
    private: (isPrivate && !isLent) || undefined,
  };
}
