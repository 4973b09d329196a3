import { type ExprId, UNKNOWN, type Use } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { Locals } from './locals';
import { invocationInput, macroName } from './macros';
import { bindPattern, payloadName } from './patterns';
import { siteOf, TypeReader } from './types';

const MAX_MACRO_DEPTH = 12;
const LITERALS: Readonly<Record<string, string>> = {
  integer_literal: 'i32',
  float_literal: 'f64',
  boolean_literal: 'bool',
  char_literal: 'char',
  raw_string_literal: 'str',
};

/** Reads statements and expressions. The items among them go back to `readStatements`. */
export class ExpressionReader {
  readonly types: TypeReader;
  private readonly locals: Locals;
  private macroDepth = 0;

  constructor(
    private readonly b: FactsBuilder,
    private readonly readStatements: (nodes: readonly SyntaxNode[]) => ExprId,
  ) {
    this.types = new TypeReader(b);
    this.locals = new Locals(b);
  }

  read(node: SyntaxNode | undefined, use?: Use): ExprId {
    return node ? this.b.remember(node, this.lower(node, use)) : UNKNOWN;
  }

  bind(pattern: SyntaxNode | undefined, value: ExprId): void {
    bindPattern(pattern, value, this.b, this.types);
  }

  private lower(node: SyntaxNode, use?: Use): ExprId {
    const { b, types } = this;
    switch (node.type) {
      case 'identifier':
        if (this.locals.find(node.text)) return b.name(node.text);
        return types.path(node, use ?? 'reference');
      case 'scoped_identifier':
        return types.path(node, use ?? 'reference');
      case 'self':
        return b.self();
      case 'generic_function':
        return b.generic(this.read(node.field('function'), use), types.arguments(node));
      case 'field_expression':
        return this.field(node, use);
      case 'call_expression':
        return this.call(node);
      case 'macro_invocation':
        return this.macro(node);
      case 'struct_expression':
        return this.structLiteral(node);
      case 'closure_expression':
        return this.closure(node);
      case 'try_expression':
        return b.invoke(this.read(node.children[0]), 'unwrap');
      // An `async fn` is typed by its output, so only a written future has anything to unwrap.
      case 'await_expression':
        return this.throughOrSelf(this.read(node.children[0]), '.await');
      case 'index_expression': {
        const [list = UNKNOWN] = this.all(node.children);
        if (node.children[1]?.type === 'range_expression') return list;
        return this.first(b.invoke(list, '[]'), b.invoke(list, 'index'));
      }
      case 'reference_expression':
      case 'parenthesized_expression':
      case 'unary_expression':
      case 'unsafe_block':
      case 'async_block':
      case 'else_clause':
      case 'expression_statement':
        return this.read(node.children.at(-1), use);
      case 'type_cast_expression':
        this.read(node.field('value'));
        return b.instance(types.type(node.field('type')));
      case 'tuple_expression':
        return b.add({ kind: 'tuple', items: this.all(node.children) });
      case 'array_expression':
        return b.literal('Slice', this.all(node.children)[0] ?? UNKNOWN);
      case 'range_expression':
        return b.literal('Range', this.all(node.children)[0] ?? UNKNOWN);
      case 'string_literal':
        return b.string('str', node.text.slice(1, -1));
      case 'assignment_expression':
      case 'compound_assignment_expr':
        return this.assignment(node);
      case 'let_declaration':
      case 'let_condition':
        return this.let(node);
      case 'block':
        return b.block(() => this.readStatements(node.children));
      case 'if_expression': {
        const taken = b.block(
          () => (this.read(node.field('condition')), this.read(node.field('consequence'))),
        );
        return this.first(taken, this.read(node.field('alternative')));
      }
      case 'match_expression':
        return this.match(node);
      case 'while_expression':
        return b.block(() => (this.all(node.children), UNKNOWN));
      case 'for_expression':
        return this.for(node);
      case 'return_expression':
        if (node.children[0]) b.returns(this.read(node.children[0]));
        return UNKNOWN;
      case 'label':
      case 'attribute_item':
      case 'token_tree':
        return UNKNOWN;
      default: {
        const literal = LITERALS[node.type];
        if (literal) return b.literal(literal);
        this.all(node.children);
        return UNKNOWN;
      }
    }
  }

  private all(nodes: readonly SyntaxNode[] = []): ExprId[] {
    return nodes.map((node) => this.read(node));
  }

  /** All branches have one type, so the first that is known gives it. */
  private first(...branches: ExprId[]): ExprId {
    const options = branches.filter((branch) => branch !== UNKNOWN);
    return options.length > 1 ? this.b.add({ kind: 'first', options }) : (options[0] ?? UNKNOWN);
  }

  private throughOrSelf(value: ExprId, method: string): ExprId {
    return this.first(this.b.invoke(value, method), value);
  }

  /** A local hides a function of its name, so its call must not be looked up as one. */
  private call(node: SyntaxNode): ExprId {
    const written = node.field('function');
    const callee = this.read(written);
    const args = this.all(node.field('arguments')?.children);
    const isValue =
      written?.type === 'parenthesized_expression' ||
      (written?.type === 'identifier' && this.locals.find(written.text));
    return isValue
      ? this.b.add({ kind: 'call', callee: this.b.add({ kind: 'first', options: [callee] }), args })
      : this.b.call(callee, args);
  }

  private field(node: SyntaxNode, use?: Use): ExprId {
    const [owner, name] = [this.read(node.field('value')), node.field('field')];
    if (!name || name.type === 'metavariable') return UNKNOWN;
    if (name.type !== 'integer_literal') return this.b.member(owner, siteOf(name), use);
    return this.first(this.b.member(owner, name.text), this.b.item(owner, Number(name.text)));
  }

  private structLiteral(node: SyntaxNode): ExprId {
    const { b } = this;
    const name = node.field('name');
    const type = this.types.path(name);
    const value = b.instance(type);
    for (const initialiser of node.field('body')?.children ?? []) {
      this.read(initialiser.field('value') ?? initialiser.children.at(-1));
      const isShorthand = initialiser.type === 'shorthand_field_initializer';
      const field = isShorthand ? initialiser.children.at(-1) : initialiser.field('field');
      if (field) b.member(value, siteOf(field), 'write');
    }
    // `E::Variant { .. }` is a value of `E`, which has a hidden member to say so.
    const path = b.facts.expressions[type];
    if (path?.kind !== 'member') return value;
    return this.first(b.member(b.instance(path.of), payloadName(path.name, 'enum')), value);
  }

  private closure(node: SyntaxNode): ExprId {
    const { b } = this;
    const list = node.field('parameters');
    const written = [...(list?.children ?? []), ...(list?.tokens.filter(({ type }) => type === '_') ?? [])];
    written.sort((left, right) => left.start - right.start);
    const parameters = written.map((each, index) => ({
      name: `#${index}`,
      type: each.type === 'parameter' ? this.types.type(each.field('type')) : undefined,
    }));
    return b.lambda(parameters, () => {
      written.forEach((each, index) =>
        this.bind(each.type === 'parameter' ? each.field('pattern') : each, b.name(`#${index}`)),
      );
      return this.first(
        b.instance(this.types.type(node.field('return_type'))),
        this.read(node.field('body')),
      );
    });
  }

  private let(node: SyntaxNode): ExprId {
    const value = this.read(node.field('value'));
    this.read(node.field('alternative'));
    const type = node.field('type');
    const written = this.b.instance(this.types.type(type));
    // A type with a hole, `Vec<_>`, says less than the value may.
    const hasHole = type !== undefined && /\b_\b/.test(type.text);
    this.bind(node.field('pattern'), hasHole ? this.first(value, written) : type ? written : value);
    return UNKNOWN;
  }

  /** A variable keeps its type, so only `let x;` learns anything from an assignment. */
  private assignment(node: SyntaxNode): ExprId {
    const value = this.read(node.field('right'));
    const left = node.field('left');
    this.read(left, 'write');
    const local = left?.type === 'identifier' ? this.locals.find(left.text) : undefined;
    if (local?.value === UNKNOWN) local.value = value;
    return UNKNOWN;
  }

  private match(node: SyntaxNode): ExprId {
    const subject = this.read(node.field('value'));
    const arms = (node.field('body')?.childrenOf('match_arm') ?? []).map((arm) =>
      this.b.block(() => {
        this.bind(arm.field('pattern'), subject);
        this.read(arm.field('pattern')?.field('condition'));
        return this.read(arm.field('value'));
      }),
    );
    return this.first(...arms);
  }

  private for(node: SyntaxNode): ExprId {
    const { b } = this;
    const iterator = this.throughOrSelf(this.read(node.field('value')), 'into_iter');
    return b.block(() => {
      this.bind(node.field('pattern'), b.invoke(iterator, 'next', 'unwrap'));
      this.read(node.field('body'));
      return UNKNOWN;
    });
  }

  private macro(node: SyntaxNode): ExprId {
    const { b } = this;
    const path = node.field('macro');
    if (!path) return UNKNOWN;
    b.call(b.name({ text: macroName(path, b.facts), line: path.line }));
    const input = this.macroDepth < MAX_MACRO_DEPTH ? invocationInput(node) : undefined;
    this.macroDepth++;
    const values = input?.kind === 'statements' ? [this.readStatements(input.nodes)] : this.all(input?.nodes);
    this.macroDepth--;
    if (path.text === 'vec') return b.literal('Vec', values[0] ?? UNKNOWN);
    if (path.text === 'format') return b.literal('String');
    return path.text === 'dbg' ? (values[0] ?? UNKNOWN) : UNKNOWN;
  }
}
