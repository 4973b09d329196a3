import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { parametersOf, readType, resultOf, typeArguments } from './types';

const LITERALS = new Map([
  ['int_literal', 'int'],
  ['iota', 'int'],
  ['float_literal', 'float64'],
  ['rune_literal', 'int32'],
  ['true', 'bool'],
  ['false', 'bool'],
  ['nil', 'nil'],
]);

const SCOPES = new Set([
  'block',
  'if_statement',
  'for_statement',
  'expression_switch_statement',
  'expression_case',
  'communication_case',
  'default_case',
]);

export function stringValue(node: SyntaxNode | undefined): string | undefined {
  return node?.type.endsWith('string_literal') ? node.text.slice(1, -1) : undefined;
}

/** Reads statements and expressions. */
export class BodyReader {
  constructor(
    private readonly b: FactsBuilder,
    private readonly declareType: (spec: SyntaxNode) => void,
  ) {}

  read(node: SyntaxNode | undefined): ExprId {
    return node ? this.b.remember(node, this.build(node)) : UNKNOWN;
  }

  readAll(node: SyntaxNode | undefined): ExprId[] {
    return (node?.children ?? []).map((child) => this.read(child));
  }

  /** The value for each of `count` targets, from as many expressions or from one with several results. */
  spread(values: readonly ExprId[], count: number): ExprId[] {
    return Array.from({ length: count }, (_, i) =>
      values.length === count ? values[i]! : this.b.item(values[0] ?? UNKNOWN, i),
    );
  }

  private build(node: SyntaxNode): ExprId {
    const { b } = this;
    switch (node.type) {
      case 'identifier':
        return b.name(node);
      case 'selector_expression':
        return b.member(this.read(node.field('operand')), node.field('field') ?? '');
      case 'call_expression':
        return this.call(node);
      case 'type_conversion_expression':
        // `f[T](x)` looks the same as a conversion, and the resolver tells them apart.
        return b.call(readType(node.field('type'), b), [this.read(node.field('operand'))]);
      case 'type_instantiation_expression':
        return b.generic(
          this.generic(node.children[0]),
          node.children.slice(1).map((type) => readType(type, b)),
        );
      case 'type_assertion_expression':
        this.read(node.field('operand'));
        return b.instance(readType(node.field('type'), b));
      case 'composite_literal': {
        const type = node.field('type');
        return this.fill(node.field('body'), b.call(readType(type, b), [], { constructs: true }), type);
      }
      case 'func_literal':
        return this.lambda(node);
      case 'index_expression':
        return b.invoke(this.readAll(node)[0] ?? UNKNOWN, '[]');
      case 'unary_expression':
        return node.hasToken('<-')
          ? b.invoke(this.read(node.children[0]), '<-')
          : this.read(node.children[0]);
      case 'binary_expression': {
        const parts = this.readAll(node);
        return /^[-+*/%|&]$/.test(node.field('operator')?.type ?? '')
          ? b.add({ kind: 'concat', parts })
          : b.literal('bool');
      }
      case 'parenthesized_expression':
      case 'slice_expression':
      case 'variadic_argument':
        return this.readAll(node)[0] ?? UNKNOWN;
      case 'interpreted_string_literal':
      case 'raw_string_literal':
        return b.string('string', stringValue(node)!);
      default: {
        if (node.type.endsWith('_type') || node.type === 'type_identifier') return readType(node, b);
        const literal = LITERALS.get(node.type);
        if (!literal) this.statement(node);
        return literal ? b.literal(literal) : UNKNOWN;
      }
    }
  }

  private statement(node: SyntaxNode): void {
    const { b } = this;
    switch (node.type) {
      case 'short_var_declaration':
      case 'assignment_statement':
        return this.assign(node, this.readAll(node.field('right')));
      case 'receive_statement':
        return this.assign(node, [this.read(node.field('right'))]);
      case 'range_clause': {
        const items = b.invoke(this.read(node.field('right')), 'range');
        return this.assign(
          node,
          (node.field('left')?.children ?? []).map((_, i) => b.item(items, i)),
        );
      }
      case 'inc_statement':
      case 'dec_statement':
        return b.markUse(this.read(node.children[0]), 'write');
      case 'var_spec':
      case 'const_spec': {
        const names = node.fields('name');
        const type = readType(node.field('type'), b);
        const values = this.spread(this.readAll(node.field('value')), names.length);
        return names.forEach(({ text }, i) => b.local(text, { type, value: values[i] }));
      }
      case 'type_spec':
      case 'type_alias':
        return this.declareType(node);
      case 'return_statement':
        return b.returns(this.readAll(node.children[0])[0] ?? UNKNOWN);
      case 'type_switch_statement':
        return b.block(() => this.typeSwitch(node));
      default:
        if (SCOPES.has(node.type)) b.block(() => this.readAll(node));
        else this.readAll(node);
    }
  }

  private assign(node: SyntaxNode, given: readonly ExprId[]): void {
    const { b } = this;
    const targets = node.field('left')?.children ?? [];
    const values = this.spread(given, targets.length);
    const declares = node.hasToken(':=');
    targets.forEach((target, i) => {
      if (target.text === '_') return;
      // `:=` only assigns to a name that its own scope has already.
      if (declares && !b.currentScope.locals?.findLast(({ name }) => name === target.text))
        b.local(target.text, { value: values[i] });
      if (declares) return;
      const written = this.read(target.type === 'index_expression' ? target.field('operand') : target);
      this.write(
        written,
        target.type === 'index_expression' ? (this.read(target.field('index')), undefined) : values[i],
      );
    });
  }

  private write(target: ExprId, value: ExprId | undefined): void {
    this.b.markUse(target, 'write');
    const expression = this.b.facts.expressions[target];
    if (expression?.kind === 'member' && value !== UNKNOWN) expression.assigned = value;
  }

  private typeSwitch(node: SyntaxNode): void {
    const { b } = this;
    this.read(node.field('initializer'));
    const subject = this.read(node.field('value'));
    const alias = node.field('alias')?.text;
    for (const clause of node.children.filter(({ type }) => type.endsWith('_case'))) {
      b.block(() => {
        const types = clause.fields('type').map((type) => readType(type, b));
        if (alias) b.local(alias, types.length === 1 ? { type: types[0] } : { value: subject });
        this.read(clause.child('statement_list'));
      });
    }
  }

  /** A generic function's name, which the grammar takes for a type's. */
  private generic(name: SyntaxNode | undefined): ExprId {
    const id = readType(name, this.b);
    this.b.markUse(id, 'reference');
    return id;
  }

  private call(node: SyntaxNode): ExprId {
    const { b } = this;
    const [function_, list] = [node.field('function'), node.field('arguments')];
    if (function_?.type === 'identifier' && (function_.text === 'make' || function_.text === 'new')) {
      const [type, ...sizes] = list?.children ?? [];
      for (const size of sizes) this.read(size);
      return b.instance(
        /call|literal/.test(type?.type ?? '')
          ? b.add({ kind: 'typeOf', of: this.read(type) })
          : readType(type, b),
      );
    }
    const callee = b.generic(this.callee(function_), typeArguments(node, b));
    return b.call(callee, this.readAll(list));
  }

  /** `f[T](x)` and `handlers[i](x)` look the same. Either way the name before the bracket is what is used. */
  private callee(node: SyntaxNode | undefined): ExprId {
    if (node?.type !== 'index_expression') return this.read(node);
    const [of = UNKNOWN, ...args] = this.readAll(node);
    return this.b.generic(of, args);
  }

  private lambda(node: SyntaxNode): ExprId {
    const { b } = this;
    const parameters = parametersOf(node.field('parameters'), b).map(
      ({ name, type = UNKNOWN, variadic }) => ({
        name,
        type: variadic ? b.builtin('slice', type) : type,
      }),
    );
    const { type, named } = resultOf(node, b);
    return b.lambda(parameters, () => {
      for (const result of named) b.local(result.name, { type: result.type });
      this.readAll(node.field('body'));
      return b.instance(type);
    });
  }

  /** Reads a literal's elements. One that leaves out its type is an element of the literal around it. */
  private fill(body: SyntaxNode | undefined, value: ExprId, type: SyntaxNode | undefined): ExprId {
    const { b } = this;
    const elementType = type?.field('element') ?? type?.field('value');
    const element = (node: SyntaxNode | undefined): ExprId =>
      node?.type === 'literal_value' ? this.fill(node, b.invoke(value, '[]'), elementType) : this.read(node);
    for (const item of body?.children ?? []) {
      const key = item.field('key')?.children[0];
      const given = element((item.field('value') ?? item).children[0]);
      if (key?.type === 'identifier' && !elementType) this.write(b.member(value, key), given);
      else if (key) element(key);
    }
    return value;
  }
}
