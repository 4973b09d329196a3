import { type ExprId, UNKNOWN } from '@seismo/facts/expression';
import type { DeclarationInput, FactsBuilder } from '../syntax/builder';
import { docBefore, leadingDoc } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { BodyReader, type Declarations } from './bodies';
import { type Declarator, declaratorOf, isFunctionLayer, plainName, qualified } from './declarators';
import { defaultValuesOf, type Fill, fillFunction, shapeOf } from './functions';
import { macroFunction, readMacro } from './macros';
import { typeParametersOf } from './types';
import { isMacroName } from './words';

const SOURCE_FILE = /\.(c|cc|cpp|cxx|c\+\+)$/;
const TEST_FILE = /(^|\/)(test[-_][^/]*|[^/]*[-_](unit)?tests?|[^/]*Tests?)\.(c|cc|cpp|cxx)$/;
const SPECIFIER = /^(struct|class|union|enum)_specifier$/;

const hasStorage = (node: SyntaxNode, word: string): boolean =>
  node.childrenOf('storage_class_specifier').some(({ text }) => text === word);
const namesOf = (node: SyntaxNode | undefined): string[] =>
  node?.text.split('::').map((name) => name.trim()) ?? [];

/** Reads what a file, a namespace or a class declares. */
export class DeclarationReader implements Declarations {
  private readonly bodies: BodyReader;
  private readonly namespaces = new Set(['std']);
  private isInUnnamedNamespace = false;
  private isPrivate = false;
  /** A macro's body declares nothing until it is expanded. */
  private isInMacro = false;

  constructor(private readonly b: FactsBuilder) {
    this.bodies = new BodyReader(b, this);
  }

  file(root: SyntaxNode): void {
    this.b.facts.doc = leadingDoc(root);
    this.b.facts.holdsTests = TEST_FILE.test(this.b.facts.path);
    this.list(root.children);
  }

  readNested(node: SyntaxNode): boolean {
    const { b } = this;
    const { types } = this.bodies;
    if (this.isInMacro) return false;
    switch (node.type) {
      case 'preproc_include':
        if (/^["<]/.test(node.field('path')?.text ?? ''))
          b.import(node, { from: node.field('path')!.text, path: [] });
        return true;
      case 'preproc_def':
      case 'preproc_function_def':
        this.isInMacro = true;
        readMacro(node, b, this.bodies);
        this.isInMacro = false;
        return true;
      case 'using_declaration': {
        // In a class it only republishes a base's member, which lookup finds anyway.
        if (b.currentScope.kind === 'type') return true;
        const path = namesOf(node.children.at(-1));
        const isWildcard = node.hasToken('namespace') || node.hasToken('enum');
        b.import(
          node,
          isWildcard
            ? { path, wildcard: true }
            : { path, as: path.at(-1), exported: b.currentScope.kind === 'namespace' || undefined },
        );
        return true;
      }
      case 'namespace_alias_definition':
        b.import(node, { path: namesOf(node.children.at(-1)), as: node.field('name')?.text, exported: true });
        return true;
      case 'alias_declaration':
        this.declare(
          node,
          node.field('name'),
          { kind: 'type', role: 'alias', signature: signatureOf(node) },
          (alias) => {
            alias.type = types.type(node.field('type'));
          },
        );
        return true;
      case 'type_definition':
        this.typedef(node);
        return true;
      default:
        if (SPECIFIER.test(node.type) && node.field('body')) this.record(node, node.field('name'));
        return SPECIFIER.test(node.type);
    }
  }

  typeOf(declaration: SyntaxNode): ExprId {
    const type = declaration.field('type');
    if (!type || !SPECIFIER.test(type.type) || !type.field('body')) return this.bodies.types.type(type);
    return this.isInMacro ? UNKNOWN : this.record(type, type.field('name'));
  }

  private list(nodes: readonly SyntaxNode[]): void {
    for (let index = 0; index < nodes.length; index++) {
      const [node, next] = [nodes[index]!, nodes[index + 1]];
      if (next?.type === 'compound_statement' && this.macroFunction(node, next)) index++;
      else this.item(node);
    }
  }

  private item(node: SyntaxNode): void {
    switch (node.type) {
      case 'function_definition':
        if (!this.macroFunction(node, node.field('body'))) this.declarators(node);
        return;
      case 'declaration':
      case 'field_declaration':
        return this.declarators(node);
      case 'namespace_definition':
        return this.namespace(node);
      case 'access_specifier':
        this.isPrivate = node.text !== 'public';
        return;
      case 'friend_declaration':
        return this.friend(node);
      case 'template_declaration':
        return this.list(node.children.slice(-1));
      case 'linkage_specification':
      case 'declaration_list':
      case 'ERROR':
        return this.list(node.children);
      case 'template_instantiation':
        return;
      default:
        this.bodies.read(node);
    }
  }

  private namespace(node: SyntaxNode): void {
    const name = namesOf(node.field('name'));
    const read = () => this.list(node.field('body')?.children ?? []);
    for (const each of name) this.namespaces.add(each);
    const outer = this.isInUnnamedNamespace;
    this.isInUnnamedNamespace ||= name.length === 0;
    if (name.length === 0 || node.hasToken('inline')) read();
    // Code opens `std` only to specialise its templates, which must not make the rest of it ours.
    else this.b.within({ kind: 'namespace', name: name[0] === 'std' ? ['#std'] : name }, read);
    this.isInUnnamedNamespace = outer;
  }

  /** A friend that is defined in a class is read as its member, since it is found through the class alone. */
  private friend(node: SyntaxNode): void {
    const definition = node.child('function_definition');
    if (definition) this.declarators(definition);
  }

  /** Declares `name` where it belongs: `void A::f() {}` adds to `A`. */
  private declare(
    node: SyntaxNode,
    name: SyntaxNode | undefined,
    input: Omit<DeclarationInput, 'name'>,
    fill: Fill,
  ): void {
    const { b } = this;
    const { scopes, last } = name ? qualified(name) : { scopes: [], last: undefined };
    const templates: SyntaxNode[] = [];
    for (let outer = node.parent; outer?.type === 'template_declaration'; outer = outer.parent)
      templates.push(outer);
    const whole = templates.at(-1) ?? node;
    const typeParameters = templates.flatMap(typeParametersOf);
    const isMember = b.currentScope.kind === 'type' || scopes.length > 0;
    const isType = input.role === 'alias' || input.kind === 'class' || input.kind === 'enum';
    const isLocal =
      !isMember &&
      (this.isInUnnamedNamespace || hasStorage(node, 'static') || (isType && SOURCE_FILE.test(b.facts.path)));
    const declaration: DeclarationInput = {
      name: last ? plainName(last) : `#${node.start}`,
      doc:
        docBefore(whole) ?? (node.parent && node.fieldName === 'type' ? docBefore(node.parent) : undefined),
      exported: isMember ? !this.isPrivate : !isLocal || !SOURCE_FILE.test(b.facts.path),
      ...(isLocal ? { fileLocal: true } : {}),
      ...(isMember && hasStorage(node, 'static') ? { static: true } : {}),
      ...(last?.text ? {} : { hidden: true }),
      ...input,
      // Where the parser lost its way, what it took for a header may run over a body.
      signature: input.signature?.replace(/ ?\{.*/, ''),
    };
    const declare = () =>
      b.declare(whole, declaration, (declared, body) => {
        if (typeParameters.length > 0) body.typeParameters = typeParameters;
        fill(declared, body);
      });
    if (scopes.length === 0) return void declare();
    b.extension(scopes.map(plainName).join('.'), (scope) => {
      if (scopes.some(({ type }) => type === 'template_type') && templates.length > 0) {
        scope.typeParameters = typeParametersOf(templates.at(-1)!);
        typeParameters.splice(-scope.typeParameters.length);
      }
      scope.target = this.bodies.types.qualifier(scopes);
      declare();
    });
  }

  private declarators(node: SyntaxNode): void {
    const type = node.field('type');
    const written = node.fields('declarator');
    const isUnnamedMember =
      written.length === 0 && type?.field('body') && !type.field('name') && type.type !== 'enum_specifier';
    if (isUnnamedMember) return this.list(type!.field('body')!.children);
    const defined = type?.field('body') ? this.typeOf(node) : undefined;
    const readType = () => defined ?? this.bodies.types.type(type);
    const following = new Map(node.children.map((child, index) => [node.children[index - 1], child]));
    for (const each of written) {
      const declarator = declaratorOf(each);
      if (following.get(each)?.fieldName === 'default_value') declarator.value = following.get(each);
      if (!declarator.name) continue;
      const isField = node.type === 'field_declaration' && !this.bodies.types.isCpp;
      if (isFunctionLayer(declarator.layers.at(-1)) && !isField) this.function(node, declarator, readType);
      else this.variable(node, each, declarator, readType);
    }
  }

  private function(node: SyntaxNode, declarator: Declarator, readType: () => ExprId): void {
    const { b } = this;
    const { scopes, last } = qualified(declarator.name!);
    const name = last ? plainName(last) : '';
    const owner = scopes.length > 0 ? plainName(scopes.at(-1)!) : this.enclosingClass();
    const isMethod = owner !== undefined && !(scopes.length > 0 && this.namespaces.has(owner));
    const isConstructor = isMethod && name === owner;
    // `DISALLOW_COPY(Foo);` only looks like a prototype.
    if (!node.field('type') && !isConstructor && isMacroName(name)) return;
    const isAbstract =
      node.field('default_value')?.text === '0' || node.child('pure_virtual_clause') !== undefined;
    const until = node.child('field_initializer_list') ?? node.field('body') ?? node.child('try_statement');
    const input: Omit<DeclarationInput, 'name'> = {
      kind: isMethod ? 'method' : 'function',
      signature: signatureOf(node, { until, omit: defaultValuesOf(declarator) }),
      ...(isConstructor ? { role: 'constructor' } : {}),
      ...(declarator.isWrapped ? { binds: `#${name}` } : {}),
      ...(this.bodies.types.isCpp ? { shape: shapeOf(declarator) } : {}),
      ...(isAbstract ? { abstract: true } : {}),
      ...(isAbstract || node.type !== 'function_definition' ? { prototype: true } : {}),
    };
    this.declare(node, declarator.name, input, (declaration) =>
      fillFunction(node, declarator, isConstructor ? UNKNOWN : readType(), declaration, b, this.bodies),
    );
  }

  private enclosingClass(): string | undefined {
    const { kind, owner } = this.b.currentScope;
    return kind === 'type' ? this.b.facts.declarations[owner ?? -1]?.symbol.name : undefined;
  }

  private variable(
    node: SyntaxNode,
    written: SyntaxNode,
    declarator: Declarator,
    readType: () => ExprId,
  ): void {
    const isField = node.type === 'field_declaration';
    const isAnnounced = !declarator.value && hasStorage(node, 'extern');
    // Of several declarators, each keeps the type and itself.
    const prefix = signatureOf(node, {
      until: node.field('type')?.field('body') ?? node.field('declarator'),
    });
    const gap = /\w/.test(node.source.text[written.start - 1] ?? '') ? '' : ' ';
    const signature = prefix + gap + signatureOf(written, { until: written.field('value') });
    const input = {
      kind: isField ? 'property' : 'constant',
      signature,
      prototype: isAnnounced || undefined,
    } as const;
    this.declare(node, declarator.name, input, (variable) => {
      const type = this.bodies.types.wrap(readType(), declarator.layers);
      const value = isAnnounced ? UNKNOWN : this.bodies.initialiser(node, type, declarator, written);
      if (type !== UNKNOWN) variable.type = type;
      else if (value !== UNKNOWN) variable.values = [value];
    });
  }

  private typedef(node: SyntaxNode): void {
    const { types } = this.bodies;
    const type = node.field('type');
    const aliases = node.fields('declarator').map(declaratorOf);
    const tag = type && SPECIFIER.test(type.type) ? type.field('name') : undefined;
    // In `typedef struct { } A;` and `typedef struct A { } A;` there is one type, not two.
    const own = aliases.find(
      ({ name, layers }) => layers.length === 0 && (tag ? name?.text === tag.text : type?.field('body')),
    );
    const defined = type?.field('body') ? this.record(type, tag ?? own?.name) : undefined;
    const signature = signatureOf(node, { omit: [type?.field('body')] });
    for (const alias of aliases) {
      if (alias !== own) {
        this.declare(node, alias.name, { kind: 'type', role: 'alias', signature }, (declared) => {
          declared.type = types.wrap(defined ?? types.type(type), alias.layers);
        });
      } else if (defined === undefined)
        this.declare(node, alias.name, { kind: 'class', prototype: true, signature }, () => {});
    }
  }

  /** Declares a class, struct, union or enum, and returns it as a type. */
  private record(node: SyntaxNode, name: SyntaxNode | undefined): ExprId {
    const { b } = this;
    const body = node.field('body');
    const isEnum = node.type === 'enum_specifier';
    const isScoped = node.hasToken('class') || node.hasToken('struct');
    const signature = signatureOf(node, { until: body });
    const outer = this.isPrivate;
    this.declare(
      node,
      name,
      { kind: isEnum ? 'enum' : 'class', signature, inert: isEnum || !this.bodies.types.isCpp || undefined },
      (_, scope) => {
        const bases = node
          .child('base_class_clause')
          ?.children.filter(({ type }) => /identifier|type$/.test(type));
        if (bases) scope.bases = bases.map((base) => ({ type: this.bodies.types.type(base) }));
        this.isPrivate = node.type === 'class_specifier';
        if (!isEnum) this.list(body?.children ?? []);
        else if (isScoped) this.enumerators(body, b.self('selfType'));
        this.isPrivate = outer;
      },
    );
    const last = name && qualified(name).last;
    const type = b.name(last ? plainName(last) : `#${node.start}`, 'type');
    if (isEnum && !isScoped) this.enumerators(body, type);
    return type;
  }

  private enumerators(list: SyntaxNode | undefined, type: ExprId): void {
    for (const node of list?.children ?? []) {
      const name = node.field('name');
      if (node.type !== 'enumerator') this.readNested(node);
      else {
        const fileLocal =
          (this.b.currentScope.kind !== 'type' && SOURCE_FILE.test(this.b.facts.path)) || undefined;
        this.declare(
          node,
          name,
          { kind: 'constant', static: true, type, signature: name?.text, fileLocal },
          () => {
            this.bodies.read(node.field('value'));
          },
        );
      }
    }
  }

  private macroFunction(start: SyntaxNode, body: SyntaxNode | undefined): boolean {
    const { b } = this;
    const found = body && macroFunction(start.source.text.slice(start.start, body.start));
    if (!found || b.currentScope.kind === 'type') return false;
    const { name, signature, isTest, fixture } = found;
    b.facts.holdsTests ||= isTest;
    const declare = () => {
      // The macro decides the function's real name, so no call can name it.
      const input = { name, signature, binds: `#${name}`, doc: docBefore(start), exported: false };
      b.declare(start, { ...input, kind: fixture ? 'method' : 'function' }, (declaration) => {
        declaration.symbol.endLine = body.endLine;
        this.bodies.read(body);
      });
    };
    if (!fixture) declare();
    else {
      b.extension(fixture, (scope) => {
        scope.target = b.name({ text: fixture, line: start.line }, 'type');
        declare();
      });
    }
    return true;
  }
}
