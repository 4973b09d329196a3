import { UNKNOWN, type DeclarationId, type ExprId } from '@seismo/facts/expression';
import type { Declaration, Parameter, TypeParameter } from '@seismo/facts/file-facts';
import { countWhile, type SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { quotedParts, readType, typeArgumentsOf } from './annotations';
import type { ExpressionReader } from './expressions';
import { declareFixture, fixtureName, requestFixture, TEST_FILE } from './fixtures';
import { docstringOf, lastName } from './strings';
import type { Frame, Variables } from './variables';

const GETTERS = /^(property|cached_property|abstractproperty|classproperty|hybrid_property)$/;
const TAKES_CLASS = /^(__new__|__init_subclass__|__class_getitem__)$/;

/** Reads `def` and `class`. */
export class Definitions {
  private readonly stubs: Declaration[] = [];

  constructor(
    private readonly reader: ExpressionReader,
    private readonly variables: Variables,
    private readonly readBlock: (block: SyntaxNode | undefined) => void,
  ) {}

  read(outer: SyntaxNode): void {
    const node = outer.field('definition') ?? outer;
    const name = node.field('name')?.text;
    if (!name) return;
    const decorators = outer.childrenOf('decorator').flatMap(({ children }) => children);
    if (node.type === 'class_definition') this.readClass(outer, node, name, decorators);
    else this.readFunction(outer, node, name, decorators);
  }

  typeParameters(list: SyntaxNode | undefined): TypeParameter[] | undefined {
    return list?.children.map(({ children: [parameter], text }) => {
      if (parameter?.type !== 'constrained_type') return { name: text };
      return { name: parameter.children[0]!.text, bounds: [readType(parameter.children[1], this.reader)] };
    });
  }

  private decorate(decorators: readonly SyntaxNode[]): void {
    for (const decorator of decorators) {
      const value = this.reader.read(decorator);
      if (decorator.type !== 'call') this.reader.b.call(value);
    }
  }

  private readClass(
    outer: SyntaxNode,
    node: SyntaxNode,
    name: string,
    decorators: readonly SyntaxNode[],
  ): void {
    const { reader, variables } = this;
    const { b } = reader;
    const body = node.field('body');
    const bases = node.field('superclasses')?.children ?? [];
    const baseNames = bases.map((base) => lastName(base.field('value') ?? base));
    const isProtocol = baseNames.includes('Protocol');
    const kind = isProtocol
      ? 'interface'
      : baseNames.some((base) => /^(Int|Str)?(Enum|Flag)$/.test(base))
        ? 'enum'
        : 'class';
    const first = b.facts.declarations.length + 1;
    const keywords = bases
      .filter(({ type }) => type === 'keyword_argument')
      .map((keyword) => keyword.field('value'));
    const signature = signatureOf(node, { until: body, omit: keywords });
    const input = {
      name,
      kind,
      signature,
      doc: docstringOf(body?.children[0]),
      exported: !name.startsWith('_'),
    } as const;

    b.declare(outer, { ...input, structural: isProtocol || undefined }, (_, scope) => {
      this.decorate(decorators);
      scope.typeParameters =
        this.typeParameters(node.field('type_parameters')) ?? this.typeVariablesIn(bases, baseNames);
      for (const keyword of keywords) reader.read(keyword);
      scope.bases = bases
        .filter(
          ({ type }, i) =>
            type !== 'keyword_argument' && !/^(Generic|Protocol|object|ABC)$/.test(baseNames[i]!),
        )
        .map((base) => ({ type: readType(base, reader) }));
      for (const member of body?.children ?? []) {
        const defined = (member.field('definition') ?? member).field('name');
        if (defined) variables.reserve(b.scope, defined.text);
      }
      this.inFrame(undefined, () => this.readBlock(body));
      if (kind === 'enum') this.typeEnumMembers(first);
    });
  }

  private typeEnumMembers(from: DeclarationId): void {
    const { b } = this.reader;
    const members = b.facts.declarations
      .slice(from)
      .filter(
        ({ role, scope, symbol }) => role === 'variable' && scope === b.scope && /^[A-Z]/.test(symbol.name),
      );
    for (const member of members) member.type = b.self('selfType');
  }

  /** A class's type parameters are those that `Generic[...]` lists, or else those that its bases mention. */
  private typeVariablesIn(
    bases: readonly SyntaxNode[],
    names: readonly string[],
  ): TypeParameter[] | undefined {
    const declared = this.reader.b.facts.scopes[0]!.typeParameters ?? [];
    const listed = bases.find(
      (base, i) => base.type === 'subscript' && /^(Generic|Protocol)$/.test(names[i]!),
    );
    const mentioned = listed
      ? typeArgumentsOf(listed)
      : bases.flatMap((base) => base.descendants('identifier'));
    const parameters = [...new Set(mentioned.map(({ text }) => text))].flatMap((name) => {
      const variable = declared.find((candidate) => candidate.name === name);
      return variable || listed ? { name, bounds: variable?.bounds } : [];
    });
    return parameters.length ? parameters : undefined;
  }

  private readFunction(
    outer: SyntaxNode,
    node: SyntaxNode,
    name: string,
    decorators: readonly SyntaxNode[],
  ): void {
    const { reader, variables } = this;
    const { b } = reader;
    const marks = decorators.map(lastName);
    // Overloads give the types, and the implementation behind them is the symbol.
    const isStub = marks.includes('overload') && hasImplementation(outer, name);
    const stubs = isStub ? [] : this.stubs.splice(0);
    const classScope = b.currentScope.kind === 'type' ? b.scope : undefined;
    const [body, returns] = [node.field('body'), node.field('return_type')];
    const nodes = (node.field('parameters')?.children ?? []).filter(
      ({ type }) => !type.endsWith('_separator'),
    );
    const isMethod = classScope !== undefined;
    const takesClass = isMethod && (marks.includes('classmethod') || TAKES_CLASS.test(name));
    const receiver =
      isMethod && !marks.includes('staticmethod') && !nodes[0]?.text.startsWith('*')
        ? nodes.shift()
        : undefined;
    const accessor = marks.find((mark) => mark === 'setter' || mark === 'deleter');

    const fixture = fixtureName(name, decorators);
    const isTest = name.startsWith('test') && !variables.frame && TEST_FILE.test(b.facts.path);
    // A name that a decorator mentions is parametrised, and a fixture's own name means the one it replaces.
    const isFixture = (parameter: string) =>
      (isTest || fixture !== undefined) &&
      parameter !== fixture &&
      !decorators.some(({ text }) => text.includes('parametrize') && text.split(/\W+/).includes(parameter));

    // The header is evaluated outside the function, but its edges start at the function.
    const header = b.within({ kind: 'block', owner: b.facts.declarations.length }, (scope) => {
      this.decorate(decorators);
      scope.typeParameters = this.typeParameters(node.field('type_parameters'));
      return {
        parameters: nodes.map((parameter) => ({
          ...this.parameter(parameter),
          value: isFixture(nameOf(parameter))
            ? requestFixture(nameOf(parameter), parameter, reader)
            : undefined,
        })),
        type: returns && readType(returns, reader),
      };
    });
    const omit = nodes.flatMap((parameter) => [
      parameter.field('value'),
      ...quotedParts(parameter.field('type')),
    ]);
    const isGetter = marks.some((mark) => GETTERS.test(mark));
    const id = b.declare(
      outer,
      {
        name,
        kind: isGetter || accessor ? 'property' : isMethod ? 'method' : 'function',
        role: isGetter ? 'getter' : isMethod && name === '__init__' ? 'constructor' : 'function',
        binds: accessor || stubs.length ? `${name}.${accessor ?? 'implementation'}` : undefined,
        hidden: isStub || undefined,
        signature: signatureOf(node, { until: body, omit: [...omit, ...quotedParts(returns)] }),
        doc: docstringOf(body?.children[0]),
        exported: !variables.frame && !/^_(?!_.*__$)/.test(name),
        type: header.type,
      },
      () => {
        const frame: Frame = {
          self: variables.frame?.self,
          globals: new Set(),
          locals: new Map(),
          writtenTypes: new Map(),
        };
        this.inFrame(frame, () => {
          if (receiver && takesClass) variables.bind(nameOf(receiver), { value: b.self('selfType') });
          else if (receiver) frame.self = { name: nameOf(receiver), classScope: classScope! };
          for (const { parameter, seenAs, value } of header.parameters) {
            if (parameter.name === frame.self?.name) frame.self = undefined;
            if (seenAs !== undefined) frame.writtenTypes.set(parameter.name, seenAs);
            b.parameter(parameter, { type: seenAs, value });
            variables.track();
          }
          this.readBlock(body);
        });
      },
    );
    if (fixture !== undefined) declareFixture(outer, fixture, id, b);
    if (isStub) this.stubs.push(b.facts.declarations[id]!);
    for (const stub of stubs) stub.standsFor = id;
  }

  private parameter(node: SyntaxNode): { parameter: Parameter; seenAs?: ExprId } {
    const { reader } = this;
    const [annotation, fallback] = [node.field('type'), node.field('value')];
    const type = annotation && readType(annotation, reader);
    reader.read(fallback);
    const stars = /^\**/.exec(node.text)![0].length;
    const parameter: Parameter = {
      name: nameOf(node),
      type,
      optional: !!fallback || stars === 2 || undefined,
      variadic: stars === 1 || undefined,
    };
    if (stars === 1) return { parameter, seenAs: reader.b.builtin('tuple', type ?? UNKNOWN) };
    if (stars === 2)
      return { parameter, seenAs: reader.b.builtin('dict', reader.b.builtin('str'), type ?? UNKNOWN) };
    return { parameter, seenAs: type };
  }

  private inFrame(frame: Frame | undefined, read: () => void): void {
    const outer = this.variables.frame;
    this.variables.frame = frame;
    read();
    this.variables.frame = outer;
  }
}

function nameOf(parameter: SyntaxNode): string {
  return parameter.children[0] ? nameOf(parameter.children[0]) : parameter.text;
}

function hasImplementation(stub: SyntaxNode, name: string): boolean {
  const isOverload = (node: SyntaxNode) =>
    node.childrenOf('decorator').some(({ text }) => text.endsWith('overload'));
  const siblings = stub.parent?.children ?? [];
  let index = countWhile(siblings, ({ start }) => start <= stub.start);
  while (siblings[index] && isOverload(siblings[index]!)) index++;
  const next = siblings[index];
  return (next?.field('definition') ?? next)?.field('name')?.text === name;
}
