import { type ExprId, UNKNOWN, type Use } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { type Declarator, declaratorOf, isFunctionLayer } from './declarators';
import { TypeReader } from './types';

const CASTS = /^(static|dynamic|const|reinterpret)_cast$/;
const SCOPES = /^(compound|for|while|if|switch)_statement$/;
const NAMED_TYPE = /^(type_identifier|qualified_identifier|template_type)$/;
const LITERALS: Readonly<Record<string, string>> = {
  string_literal: 'chars',
  raw_string_literal: 'chars',
  char_literal: 'char',
  true: 'bool',
  false: 'bool',
  null: 'nullptr',
};

/** What a function's body may declare besides variables. */
export interface Declarations {
  /** Reads the node if it is such a declaration. */
  readNested(node: SyntaxNode): boolean;
  /** The written type, which is declared first if it has a body. */
  typeOf(declaration: SyntaxNode): ExprId;
}

/** Reads statements and expressions. */
export class BodyReader {
  readonly types: TypeReader;

  constructor(
    private readonly b: FactsBuilder,
    private readonly declarations: Declarations,
  ) {
    this.types = new TypeReader(b, (node) => this.read(node));
  }

  read(node: SyntaxNode | undefined, use?: Use): ExprId {
    const { b, types } = this;
    if (!node) return UNKNOWN;
    switch (node.type) {
      case 'identifier':
      case 'qualified_identifier':
      case 'template_function':
        return types.name(node, use);
      case 'type_descriptor':
        types.type(node);
        return UNKNOWN;
      case 'this':
        return this.addressOf(b.self());
      case 'number_literal':
        return b.literal(/^[^x]*\./i.test(node.text) ? 'double' : 'int');
      case 'field_expression': {
        const owner = this.read(node.field('argument'));
        return types.name(
          node.field('field'),
          use,
          node.hasToken('->') ? this.through(owner, 'operator->') : owner,
        );
      }
      case 'pointer_expression': {
        const operand = this.read(node.field('argument'));
        return node.hasToken('&') ? this.addressOf(operand) : this.through(operand, 'operator*');
      }
      case 'subscript_expression':
        return this.through(this.all(node.children)[0] ?? UNKNOWN, 'operator[]');
      case 'call_expression':
        return this.call(node);
      case 'new_expression':
        this.read(node.field('placement'));
        if (node.field('declarator')) {
          this.read(node.field('declarator'));
          return this.addressOf(b.instance(types.type(node.field('type'))));
        }
        return this.addressOf(this.construct(node.field('type'), node.field('arguments')));
      case 'compound_literal_expression':
        if (NAMED_TYPE.test(node.field('type')?.type ?? ''))
          return this.construct(node.field('type'), node.field('value'));
        return this.initialise(types.type(node.field('type')), node.field('value'));
      case 'cast_expression':
        this.read(node.field('value'));
        return b.instance(types.type(node.field('type')));
      case 'initializer_list':
        return this.initialise(UNKNOWN, node);
      case 'assignment_expression':
        this.read(node.field('right'));
        return this.read(node.field('left'), 'write');
      case 'update_expression':
        return this.read(node.field('argument'), 'write');
      case 'parenthesized_expression':
      case 'comma_expression':
        return this.all(node.children).at(-1) ?? UNKNOWN;
      case 'conditional_expression':
        return b.add({ kind: 'first', options: this.all(node.children).slice(1) });
      case 'lambda_expression':
        return this.lambda(node);
      case 'return_statement':
        if (node.children[0]) b.returns(this.read(node.children[0]));
        return UNKNOWN;
      case 'declaration':
      case 'parameter_declaration':
        return this.locals(node);
      case 'for_range_loop':
        return b.block(() => this.rangeLoop(node));
      // `FOR_EACH(x, list) { }` reads as a function inside a function.
      case 'function_definition':
        return this.read(node.field('body'));
      default: {
        const literal = LITERALS[node.type];
        if (literal) return b.literal(literal);
        if (SCOPES.test(node.type) || node.type === 'catch_clause') b.block(() => this.all(node.children));
        else if (!this.declarations.readNested(node)) this.all(node.children);
        return UNKNOWN;
      }
    }
  }

  all(nodes: readonly SyntaxNode[] = []): ExprId[] {
    return nodes.map((node) => this.read(node));
  }

  /** Reads a variable's initialiser, or the constructor that runs for it. */
  initialiser(
    declaration: SyntaxNode,
    type: ExprId,
    { layers, value }: Declarator,
    declarator: SyntaxNode,
  ): ExprId {
    const written = declaration.field('type');
    const isObject =
      this.types.isCpp &&
      layers.length === 0 &&
      NAMED_TYPE.test(written?.type ?? '') &&
      !/^\s*&/.test(declarator.text);
    const hasArguments =
      value?.type === 'argument_list' || (value?.type === 'initializer_list' && !isDesignated(value));
    if (isObject && (hasArguments || (!value && declaration.type === 'declaration')))
      return this.construct(written, value);
    return value?.type === 'initializer_list' ? this.initialise(type, value) : this.read(value);
  }

  /** It names a field or a base. Outside its class's file, only its spelling tells which. */
  memberInitialiser(node: SyntaxNode): void {
    const { b } = this;
    const [name, args] = node.children;
    if (!name) return;
    const values = this.all(args?.children);
    const bases = b.facts.scopes[b.currentScope.parent ?? -1]?.bases ?? [];
    const base = bases
      .map(({ type }) => b.facts.expressions[type])
      .find((each) => each && 'name' in each && each.name === name.text);
    if (!base && name.type === 'field_identifier' && !/^[A-Z].*[^_]$/.test(name.text))
      b.member(b.self(), name, 'write');
    else
      b.call(this.types.name(name, 'type', base?.kind === 'member' ? base.of : undefined), values, {
        constructs: true,
      });
  }

  private construct(type: SyntaxNode | undefined, args: SyntaxNode | undefined): ExprId {
    if (args && isDesignated(args)) return this.initialise(this.types.type(type), args);
    return this.b.call(this.types.type(type), this.all(args?.children), { constructs: true });
  }

  /** `{ .a = f }` writes the field `a`. */
  private initialise(type: ExprId, list: SyntaxNode | undefined): ExprId {
    const value = this.b.instance(type);
    for (const item of list?.children ?? []) {
      if (item.type !== 'initializer_pair') this.read(item);
      else {
        this.read(item.field('value'));
        const field = item.child('field_designator')?.children[0];
        if (field && value !== UNKNOWN) this.b.member(value, field, 'write');
      }
    }
    return value;
  }

  private call(node: SyntaxNode): ExprId {
    const callee = node.field('function');
    const args = node.field('arguments')?.children ?? [];
    if (callee?.type === 'template_function' && CASTS.test(callee.field('name')?.text ?? '')) {
      this.all(args);
      return this.b.instance(this.types.type(callee.field('arguments')?.children[0]));
    }
    const isSpread = args.some(({ type }) => type === 'parameter_pack_expansion');
    return this.b.call(this.read(callee), this.all(args), isSpread ? { spread: true } : undefined);
  }

  private locals(node: SyntaxNode): ExprId {
    const base = this.declarations.typeOf(node);
    for (const each of node.fields('declarator')) {
      const declarator = declaratorOf(each);
      declarator.value ??= node.field('value');
      if (isFunctionLayer(declarator.layers.at(-1))) this.objectOrPrototype(node, base, declarator);
      else {
        const type = this.types.wrap(base, declarator.layers);
        const isCaught = node.type === 'parameter_declaration';
        this.bind(declarator.name, type, isCaught ? UNKNOWN : this.initialiser(node, type, declarator, each));
      }
    }
    return UNKNOWN;
  }

  /** The grammar takes `Lock lock(mutex);` for a prototype with unnamed parameters. */
  private objectOrPrototype(node: SyntaxNode, base: ExprId, { name, layers }: Declarator): void {
    const parameters = layers.at(-1)?.field('parameters')?.children ?? [];
    const isPrototype = parameters.some(
      (each) => each.field('type')?.type === 'primitive_type' || declaratorOf(each.field('declarator')).name,
    );
    if (!this.types.isCpp || parameters.length === 0 || isPrototype) return;
    const args = parameters.map((each) => {
      const [layer, ...more] = declaratorOf(each.field('declarator')).layers;
      const value = this.types.name(each.field('type'));
      if (!layer || more.length > 0) return layer ? UNKNOWN : value;
      if (!isFunctionLayer(layer)) return this.through(value, 'operator[]');
      return this.b.call(
        value,
        (layer.field('parameters')?.children ?? []).map((inner) => this.types.name(inner.field('type'))),
      );
    });
    if (layers.length === 1) this.b.call(this.types.type(node.field('type')), args, { constructs: true });
    this.bind(name, this.types.wrap(base, layers.slice(0, -1)), args[0] ?? UNKNOWN);
  }

  private bind(name: SyntaxNode | undefined, type: ExprId, value: ExprId): void {
    if (name?.type === 'structured_binding_declarator') {
      for (const [index, part] of name.children.entries()) {
        const options = [
          this.b.member(value, ['first', 'second'][index] ?? ''),
          index > 0 ? this.b.item(value, index) : UNKNOWN,
        ];
        this.b.local(part.text, { value: this.b.add({ kind: 'first', options }) });
      }
    } else if (name) this.b.local(name.text, type === UNKNOWN ? { value } : { type });
  }

  private rangeLoop(node: SyntaxNode): ExprId {
    this.read(node.field('initializer'));
    const element = this.b.invoke(this.read(node.field('right')), 'begin', 'operator*');
    const { name, layers } = declaratorOf(node.field('declarator'));
    this.bind(name, this.types.wrap(this.types.type(node.field('type')), layers), element);
    return this.read(node.field('body'));
  }

  private lambda(node: SyntaxNode): ExprId {
    const parameters = (node.field('declarator')?.field('parameters')?.children ?? []).map((each) => {
      const type = this.types.ofParameter(each);
      return {
        name: declaratorOf(each.field('declarator')).name?.text ?? '',
        type: type === UNKNOWN ? undefined : type,
      };
    });
    return this.b.lambda(parameters, () => {
      for (const capture of node.field('captures')?.childrenOf('lambda_capture_initializer') ?? []) {
        this.bind(capture.field('left'), UNKNOWN, this.read(capture.field('right')));
      }
      this.read(node.field('body'));
    });
  }

  private through(value: ExprId, operator: string): ExprId {
    if (!this.types.isCpp || value === UNKNOWN) return value;
    return this.b.add({ kind: 'first', options: [this.b.invoke(value, operator), value] });
  }

  private addressOf(value: ExprId): ExprId {
    return this.types.isCpp && value !== UNKNOWN ? this.b.literal('pointer', value) : value;
  }
}

const isDesignated = (list: SyntaxNode): boolean => list.child('initializer_pair') !== undefined;
