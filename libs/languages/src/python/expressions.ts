import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { readType } from './annotations';
import { lastName, stringValue } from './strings';
import type { Variables } from './variables';

const LITERALS = new Map([
  ['integer', 'int'],
  ['float', 'float'],
  ['true', 'bool'],
  ['false', 'bool'],
  ['none', 'None'],
  ['comparison_operator', 'bool'],
  ['not_operator', 'bool'],
  ['concatenated_string', 'str'],
]);

const COMPREHENSIONS = new Map([
  ['list_comprehension', 'list'],
  ['set_comprehension', 'set'],
  ['generator_expression', 'Generator'],
  ['dictionary_comprehension', 'dict'],
]);

/** A collection is typed by its first few items. */
const SAMPLED_ITEMS = 6;

export class ExpressionReader {
  constructor(
    readonly b: FactsBuilder,
    private readonly variables: Variables,
  ) {}

  read(node: SyntaxNode | undefined): ExprId {
    return node ? this.b.remember(node, this.build(node)) : UNKNOWN;
  }

  elementOf(iterable: ExprId): ExprId {
    return this.b.invoke(iterable, '__iter__', '__next__');
  }

  /** The method's result, or the value itself if it has no such method. */
  through(value: ExprId, method: string): ExprId {
    return value === UNKNOWN
      ? value
      : this.b.add({ kind: 'first', options: [this.b.invoke(value, method), value] });
  }

  /** Assigns to a name, an attribute or a pattern of them. */
  assign(target: SyntaxNode | undefined, value: ExprId, type?: ExprId): void {
    switch (target?.type) {
      case undefined:
        return;
      case 'identifier':
        return this.variables.assign(target, value, type);
      case 'attribute': {
        const [object, name] = [target.field('object'), target.field('attribute')];
        const of = this.read(object);
        if (!name) return;
        if (this.b.facts.expressions[of]?.kind === 'self') this.variables.assignField(name, value, type);
        this.b.member(of, name, 'write');
        return;
      }
      case 'as_pattern_target':
      case 'parenthesized_expression':
        return this.assign(target.children[0], value);
      case 'list_splat_pattern':
        return this.assign(target.children[0], UNKNOWN);
      case 'pattern_list':
      case 'tuple_pattern':
      case 'list_pattern':
      case 'tuple':
      case 'list':
        return target.children.forEach((item, index) => this.assign(item, this.unpack(value, index)));
      default:
        this.read(target);
    }
  }

  private unpack(value: ExprId, index: number): ExprId {
    if (value === UNKNOWN) return value;
    return this.b.add({ kind: 'first', options: [this.elementOf(value), this.b.item(value, index)] });
  }

  private build(node: SyntaxNode): ExprId {
    const { b } = this;
    switch (node.type) {
      case 'identifier':
        return this.variables.isSelf(node.text) ? b.self() : b.name(node);
      case 'attribute': {
        const [of, name] = [this.read(node.field('object')), node.field('attribute')];
        if (name?.text === '__class__') return b.add({ kind: 'typeOf', of });
        return name ? b.member(of, name) : UNKNOWN;
      }
      case 'call':
        return this.call(node);
      case 'string':
        return this.string(node);
      case 'subscript':
        return this.subscript(node);
      case 'parenthesized_expression':
      case 'type':
        return this.read(node.children[0]);
      case 'await':
        return this.through(this.read(node.children[0]), '__await__');
      case 'boolean_operator': {
        const options = this.readAll(node.children);
        return node.hasToken('or') ? b.either(options) : (options[1] ?? UNKNOWN);
      }
      case 'conditional_expression':
        return b.either(this.readAll(node.children).filter((_, index) => index !== 1));
      case 'binary_operator': {
        const parts = this.readAll(node.children);
        return node.hasToken('+') ? b.add({ kind: 'concat', parts }) : UNKNOWN;
      }
      case 'named_expression': {
        const value = this.read(node.field('value'));
        this.assign(node.field('name'), value);
        return value;
      }
      case 'tuple':
      case 'expression_list':
        return b.add({ kind: 'tuple', items: this.readAll(node.children) });
      case 'list':
      case 'set':
        return b.literal(node.type, b.either(this.readAll(node.children).slice(0, SAMPLED_ITEMS)));
      case 'dictionary': {
        const pairs = node.children.map((pair) => this.readAll(pair.children)).slice(0, SAMPLED_ITEMS);
        return b.literal(
          'dict',
          pairs[0]?.[0] ?? UNKNOWN,
          b.either(pairs.map(([, value]) => value ?? UNKNOWN)),
        );
      }
      case 'yield': {
        const yielded = this.read(node.children[0]);
        b.returns(b.literal('Generator', node.hasToken('from') ? this.elementOf(yielded) : yielded));
        return UNKNOWN;
      }
      case 'lambda':
        return this.lambda(node);
      default: {
        const collection = COMPREHENSIONS.get(node.type);
        if (collection) return b.block(() => this.comprehension(node, collection));
        this.readAll(node.children);
        const literal = LITERALS.get(node.type);
        return literal ? b.literal(literal) : UNKNOWN;
      }
    }
  }

  private readAll(nodes: readonly SyntaxNode[]): ExprId[] {
    return nodes.map((node) => this.read(node));
  }

  private string(node: SyntaxNode): ExprId {
    const text = stringValue(node);
    if (text !== undefined) return this.b.string('str', text);
    const parts = node.children.slice(1, -1).map((part) => {
      if (part.type !== 'interpolation') return this.b.string('str', part.text);
      return this.readAll(part.children)[0] ?? UNKNOWN;
    });
    return this.b.add({
      kind: 'concat',
      parts: [this.b.add({ kind: 'literal', type: 'str', text: '' }), ...parts],
    });
  }

  private subscript(node: SyntaxNode): ExprId {
    const [of = UNKNOWN] = this.readAll(node.children);
    const index = node.children[1];
    if (index?.type === 'slice') return of;
    const item = this.b.invoke(of, '__getitem__');
    const position = index?.type === 'integer' ? Number(index.text) : NaN;
    const ofTuple =
      position >= 0 && of !== UNKNOWN
        ? this.b.add({ kind: 'item', of, index: position, exact: true })
        : UNKNOWN;
    return ofTuple === UNKNOWN ? item : this.b.add({ kind: 'first', options: [ofTuple, item] });
  }

  private call(node: SyntaxNode): ExprId {
    const { b } = this;
    const [callee, list] = [node.field('function'), node.field('arguments')];
    const given = list?.type === 'argument_list' ? list.children : list ? [list] : [];
    const name = lastName(callee);
    if (callee?.type === 'identifier' && name === 'super') return b.self('super');
    if (callee?.type === 'identifier' && name === 'type' && given.length === 1) {
      return b.add({ kind: 'typeOf', of: this.read(given[0]) });
    }
    if (name === 'cast' && given.length === 2 && /^(t\.|typing\.)?cast$/.test(callee!.text)) {
      this.read(given[1]);
      return b.instance(readType(given[0], this));
    }
    const function_ = this.read(callee);
    const labels = given.map((arg) =>
      arg.type === 'keyword_argument' ? (arg.field('name')?.text ?? '') : '',
    );
    const args = given.map((arg, i) => this.read(labels[i] ? arg.field('value') : arg));
    const spread = given.some(({ type }) => type.endsWith('_splat')) || undefined;
    return b.call(function_, args, spread || labels.some(Boolean) ? { labels, spread } : undefined);
  }

  private lambda(node: SyntaxNode): ExprId {
    const parameters = (node.field('parameters')?.children ?? []).map((parameter) => {
      this.read(parameter.field('value'));
      return { name: (parameter.children[0] ?? parameter).text };
    });
    return this.b.lambda(parameters, () => this.read(node.field('body')));
  }

  private comprehension(node: SyntaxNode, collection: string): ExprId {
    const [body, ...clauses] = node.children;
    for (const clause of clauses) {
      if (clause.type === 'for_in_clause')
        this.assign(clause.field('left'), this.elementOf(this.read(clause.field('right'))));
      else this.read(clause);
    }
    return this.b.literal(
      collection,
      ...(body?.type === 'pair' ? this.readAll(body.children) : [this.read(body)]),
    );
  }
}
