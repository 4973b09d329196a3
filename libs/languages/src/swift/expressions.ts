import { UNKNOWN, type ExprId, type Use } from '@seismo/facts/expression';
import type { Parameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { isType, typeIn, writtenType } from './types';

const LITERALS: Readonly<Record<string, string>> = {
  integer_literal: 'Int',
  hex_literal: 'Int',
  real_literal: 'Double',
  boolean_literal: 'Bool',
  line_string_literal: 'String',
  multi_line_string_literal: 'String',
  raw_string_literal: 'String',
  nil: 'nil',
  open_end_range_expression: 'PartialRangeFrom',
};
const OPERATIONS =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|infix|range|nil_coalescing|ternary|prefix)_expression$/;
/** By convention an instance of the type itself, which matters where the type is external. */
const SINGLETON = /^[A-Z]\w*\.(default|shared|main|current|standard)$/;
const IMPLICIT_PARAMETERS: readonly Parameter[] = [{ name: '$0' }, { name: '$1' }, { name: '$2' }];

/** Reads expressions. `expected` is the type that the context asks for, which `.member` is a member of. */
export abstract class ExpressionReader {
  constructor(protected readonly b: FactsBuilder) {}

  /** Gives undefined for a node that is an expression. */
  protected abstract statement(node: SyntaxNode): ExprId | undefined;

  protected abstract body(node: SyntaxNode | undefined, expected: ExprId): ExprId;

  read(node: SyntaxNode | undefined, expected = UNKNOWN, use?: Use): ExprId {
    return node ? (this.statement(node) ?? this.expression(node, expected, use)) : UNKNOWN;
  }

  protected readAll(nodes: readonly SyntaxNode[]): ExprId {
    for (const node of nodes) this.read(node);
    return UNKNOWN;
  }

  protected typeOf(of: ExprId): ExprId {
    return of === UNKNOWN ? UNKNOWN : this.b.add({ kind: 'typeOf', of });
  }

  private expression(node: SyntaxNode, expected: ExprId, use?: Use): ExprId {
    const { b } = this;
    const [first, second] = node.children;
    const last = node.children.at(-1);
    switch (node.type) {
      case 'simple_identifier':
        return node.text === 'Self' ? b.self('selfType') : b.name(unquoted(node), use);
      case 'self_expression':
        return b.self();
      case 'super_expression':
        return b.self('super');
      case 'navigation_expression':
        return this.navigation(node, expected, use);
      case 'prefix_expression':
        if (isImplicitMember(node) && last?.type === 'simple_identifier')
          return b.member(expected, unquoted(last));
        return this.read(last, expected, node.hasToken('&') ? 'write' : undefined);
      case 'call_expression':
      case 'constructor_expression':
        return this.call(node, expected);
      case 'macro_invocation': {
        const values = last?.child('value_arguments')?.children.map((each) => this.read(each.field('value')));
        this.readAll(last?.childrenOf('lambda_literal') ?? []);
        return first?.text === 'require' ? (values?.[0] ?? UNKNOWN) : UNKNOWN;
      }
      case 'try_expression':
      case 'await_expression':
        return this.read(last, expected, use);
      case 'postfix_expression':
      case 'directly_assignable_expression':
        return this.read(first, expected, use);
      case 'as_expression':
        this.read(first);
        return b.instance(typeIn(b, node) ?? UNKNOWN);
      case 'assignment':
        this.read(second, this.typeOf(this.read(first, UNKNOWN, 'write')));
        return UNKNOWN;
      case 'equality_expression':
      case 'comparison_expression':
        this.read(second, this.typeOf(this.read(first)));
        return b.literal('Bool');
      case 'nil_coalescing_expression':
      case 'additive_expression': {
        const left = this.read(first, expected);
        return b.add({ kind: 'first', options: [left, this.read(second, this.typeOf(left))] });
      }
      case 'conjunction_expression':
      case 'disjunction_expression':
        for (const side of node.children) this.read(side, expected);
        return UNKNOWN;
      case 'ternary_expression':
        this.read(first);
        return b.either(node.children.slice(1).map((branch) => this.read(branch, expected)));
      case 'tuple_expression': {
        const values = node.fields('value');
        if (values.length === 1) return this.read(values[0], expected);
        return b.add({ kind: 'tuple', items: values.map((value) => this.read(value)) });
      }
      case 'array_literal': {
        const element = this.typeOf(b.invoke(b.instance(expected), 'next'));
        return b.literal('Array', node.children.map((each) => this.read(each, element))[0] ?? UNKNOWN);
      }
      case 'dictionary_literal':
        return b.literal('Dictionary', ...node.children.map((each) => this.read(each)).slice(0, 2));
      case 'range_expression':
        return b.literal(
          node.hasToken('...') ? 'ClosedRange' : 'Range',
          node.children.map((end) => this.read(end))[0] ?? UNKNOWN,
        );
      case 'lambda_literal':
        return this.closure(node, expected);
      case 'interpolated_expression':
        return this.read(node.field('value'));
      case 'key_path_expression':
        return first ? b.instance(b.name(first, 'type')) : UNKNOWN;
      default:
        if (isType(node)) return writtenType(b, node);
        this.readAll(node.children);
        return LITERALS[node.type] ? b.literal(LITERALS[node.type]!) : UNKNOWN;
    }
  }

  /** The grammar reads `a + b.f()` as `(a + b).f()`, so a bare operation's last operand is the real one. */
  private operand(node: SyntaxNode | undefined, expected: ExprId, use?: Use): ExprId {
    if (!node || !OPERATIONS.test(node.type) || isImplicitMember(node)) return this.read(node, expected, use);
    this.readAll(node.children.slice(0, -1));
    return this.operand(node.children.at(-1), expected, use);
  }

  private navigation(node: SyntaxNode, expected: ExprId, use?: Use): ExprId {
    const of = this.operand(node.children[0], expected);
    const name = node.field('suffix')?.children[0];
    if (!name || name.text === 'self') return of;
    if (name.type === 'integer_literal') return this.b.item(of, Number(name.text));
    const member = this.b.member(of, unquoted(name), use);
    return SINGLETON.test(node.text) && node.parent?.type !== 'call_expression'
      ? this.b.either([member, this.b.instance(of)])
      : member;
  }

  private call(node: SyntaxNode, expected: ExprId): ExprId {
    const { b } = this;
    let [target, suffix] = node.children;
    const parts = [...(suffix?.children ?? [])];
    // In some places the grammar reads `f(a) { }` as a call of `f(a)`.
    if (
      target?.type === 'call_expression' &&
      parts[0]?.type === 'lambda_literal' &&
      target.text.endsWith(')')
    ) {
      [target, suffix] = target.children;
      parts.unshift(...(suffix?.children ?? []));
    }
    const written = parts[0]?.type === 'value_arguments' ? parts[0].children : [];
    if (target?.text === 'defer') return this.readAll(parts);
    if (target?.text === 'type' && written.length === 1)
      return this.typeOf(this.read(written[0]!.field('value')));

    const isSubscript = suffix?.text.startsWith('[');
    const of = this.callee(target, expected);
    const callee = isSubscript ? b.member(of, 'subscript') : of;
    if (written[0]?.field('reference_specifier')) return (b.markUse(callee, 'reference'), callee);

    const labels = written.map((argument) => argument.field('name')?.text.replaceAll('`', '') ?? '');
    const expectations: { kind: 'expected'; call: ExprId; index: number }[] = [];
    const args = written.map((argument, index) => {
      const value = argument.field('value');
      if (!value || !/^(\{\s*)?[.[]|[?:] \./.test(value.text)) return this.read(value);
      return this.read(
        value,
        b.add(expectations[expectations.push({ kind: 'expected', call: UNKNOWN, index }) - 1]!),
      );
    });
    for (const [index, part] of parts.entries()) {
      if (part.type !== 'lambda_literal') continue;
      labels.push(parts[index - 1]?.type === 'simple_identifier' ? parts[index - 1]!.text : '*');
      args.push(this.closure(part));
    }
    const constructs = node.type === 'constructor_expression' || undefined;
    const call = b.call(callee, args, { labels, constructs, mayAwait: mayAwait(node) || undefined });
    for (const expectation of expectations) expectation.call = call;
    return call;
  }

  /** `T.init(…)`, `.init(…)` and `self.init(…)` construct a type, as `T(…)` does. */
  private callee(target: SyntaxNode | undefined, expected: ExprId): ExprId {
    const { b } = this;
    if (target?.type === 'array_literal') return b.builtin('Array', this.read(target.children[0]));
    if (!target || !isInitialiser(target)) return this.operand(target, expected);
    const type = isImplicitMember(target) ? expected : this.operand(target.children[0], expected);
    return b.member(type, { text: 'init', line: target.endLine });
  }

  private closure(node: SyntaxNode, expected = UNKNOWN): ExprId {
    const { b } = this;
    const written = node.field('type')?.child('lambda_function_type_parameters')?.children;
    const parameters = written?.map((each) => ({
      name: each.children[0]?.text ?? '',
      type: typeIn(b, each),
    }));
    const returns = typeIn(b, node.field('type')) ?? UNKNOWN;
    const fill = (): ExprId => {
      for (const capture of node.field('captures')?.children ?? []) {
        const value = capture.field('value');
        if (value) b.local(capture.field('name')?.text ?? '', { value: this.read(value) });
      }
      const result = this.body(
        node.child('statements'),
        returns === UNKNOWN && expected !== UNKNOWN ? this.typeOf(b.call(b.instance(expected))) : returns,
      );
      return returns === UNKNOWN ? result : b.instance(returns);
    };
    return b.lambda(
      parameters ?? (node.text.includes('$0') ? IMPLICIT_PARAMETERS : []),
      fill,
      parameters?.length ?? -1,
    );
  }
}

/** A closure is asynchronous if it awaits, and a function if it says so. */
function mayAwait(call: SyntaxNode): boolean {
  const context = call.ancestor(
    'await_expression',
    'lambda_literal',
    'function_declaration',
    'init_declaration',
  );
  if (context?.type === 'lambda_literal') return /\b(await|async)\b/.test(context.text);
  return context?.type === 'await_expression' || !!context?.hasToken('async');
}

function isImplicitMember(node: SyntaxNode): boolean {
  return node.type === 'prefix_expression' && node.hasToken('.');
}

function isInitialiser(callee: SyntaxNode | undefined): boolean {
  return callee?.children.at(-1)?.text === (callee && isImplicitMember(callee) ? 'init' : '.init');
}

/** A keyword serves as a name in backticks. */
export function unquoted(name: SyntaxNode): { text: string; line: number } {
  return { text: name.text.replaceAll('`', ''), line: name.line };
}
