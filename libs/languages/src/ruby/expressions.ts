import { UNKNOWN, type CallExpr, type ExprId } from '@seismo/facts/expression';
import { assignInBranch } from '../syntax/assign';
import type { FactsBuilder } from '../syntax/builder';
import type { Name } from '../syntax/expression-builder';
import type { SyntaxNode } from '../syntax/node';
import { narrow, narrowBranch } from './narrowing';
import { calledName, literalText } from './syntax';

const LITERALS: Readonly<Record<string, string>> = {
  string: 'String',
  heredoc_beginning: 'String',
  simple_symbol: 'Symbol',
  integer: 'Integer',
  float: 'Float',
  hash: 'Hash',
  regex: 'Regexp',
  nil: 'nil',
};
const SEQUENCES = new Set(['body_statement', 'block_body', 'parenthesized_statements', 'begin']);
const BRANCHES = new Set(['then', 'else', 'do']);
const CONDITIONALS = new Set(['if', 'unless', 'elsif', 'conditional', 'case', 'case_match', 'when']);
const SENDS = new Set(['send', 'public_send', '__send__', 'try', 'try!']);

type Passed = Pick<CallExpr, 'args' | 'labels' | 'spread'>;

/** What holds for the code being read. */
export interface Context {
  /** What `self` is. */
  self: 'instance' | 'class' | 'main';
  /** A bare name is a call unless it has been assigned. */
  locals: Set<string>;
  /** The enclosing class or module, and its body's scope. */
  owner?: { name: string; scope: number };
  method?: string;
}

/** Outside any class: what `self` is, and whose instance variables are in sight. */
export interface Main {
  self: ExprId;
  fields: ExprId;
}

export abstract class ExpressionReader {
  protected context: Context = { self: 'main', locals: new Set() };

  constructor(
    protected readonly b: FactsBuilder,
    private readonly main: Main,
  ) {}

  /** Gives undefined for a node that declares nothing. */
  protected abstract declaration(node: SyntaxNode): ExprId | undefined;

  protected abstract assignField(target: SyntaxNode, value: ExprId): void;

  /** What changes inside a block that is given to this call. */
  protected abstract blockContext(call: SyntaxNode): Partial<Context>;

  read(node: SyntaxNode | undefined): ExprId {
    return node ? this.b.remember(node, this.declaration(node) ?? this.expression(node)) : UNKNOWN;
  }

  /** Gives the last one's value. */
  protected readAll(nodes: readonly SyntaxNode[]): ExprId {
    return nodes.map((node) => this.read(node)).at(-1) ?? UNKNOWN;
  }

  protected inContext<T>(change: Partial<Context>, read: () => T): T {
    const outer = this.context;
    this.context = { ...outer, ...change };
    const result = read();
    this.context = outer;
    return result;
  }

  protected self(kind: 'self' | 'super' = 'self'): ExprId {
    const { b } = this;
    if (this.context.self === 'main') return this.main.self;
    return this.context.self === 'class' ? b.add({ kind: 'typeOf', of: b.self(kind) }) : b.self(kind);
  }

  private expression(node: SyntaxNode): ExprId {
    const { b } = this;
    const [first, second] = node.children;
    switch (node.type) {
      case 'identifier':
        return this.bareName(node);
      case 'constant':
        return b.name(node);
      case 'scope_resolution':
        return b.member(second ? this.read(first) : b.add({ kind: 'root' }), second ?? first!);
      case 'self':
        return this.self();
      case 'super':
        return b.call(this.overridden(node));
      case 'instance_variable':
      case 'class_variable':
        return this.field(node);
      case 'call':
        return this.call(node);
      case 'assignment':
        return this.assign(first, this.read(second));
      case 'operator_assignment':
        return this.assign(
          first,
          b.either([this.read(first), this.read(second)].slice(0, node.hasToken('||=') ? 2 : 1)),
        );
      case 'element_reference':
        this.readAll(node.children.slice(1));
        return b.call(b.member(this.read(first), { text: '[]', line: node.line }));
      case 'binary': {
        const left = this.read(first);
        const operator = node.field('operator')?.type;
        if (operator === '&&' || operator === 'and')
          return b.block(() => (narrow(b, first), this.read(second)));
        const right = this.read(second);
        return operator === '||' || operator === 'or' ? b.either([left, right]) : UNKNOWN;
      }
      case 'if_modifier':
      case 'unless_modifier':
        this.read(second);
        return b.block(() => (node.type === 'if_modifier' && narrow(b, second), this.read(first)));
      case 'return':
        b.returns(this.readAll(first?.children ?? []));
        return b.literal('nil');
      case 'array':
        return b.literal('Array', b.either(node.children.map((item) => this.read(item)).slice(0, 8)));
      case 'pair':
        // `{ name: }` is short for `{ name: name }`.
        return second || !first ? this.readAll(node.children) : this.bareName(first);
      case 'lambda':
        return this.block(
          node.field('body'),
          node.field('parameters'),
          this.blockContext(node.ancestor('call') ?? node),
        );
      case 'block_argument':
        return first?.type === 'simple_symbol' ? this.symbolBlock(first) : this.read(first);
      case 'rescue':
        return b.block(() => {
          const caught = node.field('exceptions')?.children.map((each) => b.instance(this.read(each))) ?? [];
          this.assign(node.field('variable')?.children[0], b.either(caught));
          return this.read(node.field('body'));
        });
      case 'for':
        this.assign(first, b.invoke(this.read(second?.children[0]), 'first'));
        return this.read(node.field('body'));
      case 'in_clause':
        this.bindPattern(first);
        return this.readAll(node.children);
      default:
        return this.compound(node);
    }
  }

  private bareName(node: SyntaxNode): ExprId {
    const { b } = this;
    if (this.context.locals.has(node.text)) return b.name(node.text);
    return node.text === 'new'
      ? this.construct(undefined, node, { args: [] })
      : b.call(b.member(this.self(), node));
  }

  private compound(node: SyntaxNode): ExprId {
    const { b } = this;
    if (BRANCHES.has(node.type)) return b.block(() => (narrowBranch(b, node), this.readAll(node.children)));
    const values = node.children.map((child) => this.read(child));
    if (SEQUENCES.has(node.type)) {
      return (
        values[node.children.findLastIndex(({ type }) => type !== 'rescue' && type !== 'ensure')] ?? UNKNOWN
      );
    }
    if (CONDITIONALS.has(node.type)) {
      return b.either(
        values.filter((_, i) => !/^(condition|value|pattern)$/.test(node.children[i]!.fieldName ?? '')),
      );
    }
    return LITERALS[node.type] ? b.literal(LITERALS[node.type]!) : UNKNOWN;
  }

  protected field(node: SyntaxNode, use?: 'write'): ExprId {
    if (this.context.self === 'main') return this.b.member(this.main.fields, node, use);
    return this.b.member(node.type === 'class_variable' ? this.b.self('selfType') : this.self(), node, use);
  }

  private overridden({ line }: SyntaxNode): ExprId {
    const { method } = this.context;
    return method ? this.b.member(this.self('super'), { text: method, line }) : UNKNOWN;
  }

  private call(node: SyntaxNode): ExprId {
    const { b } = this;
    const [receiver, method] = [node.field('receiver'), node.field('method')];
    const of = receiver ? this.read(receiver) : this.self();
    const written = node.field('arguments')?.children ?? [];
    const args = written.map((argument) => this.read(argument));
    const block = node.field('block');
    if (block) args.push(this.block(block, block.field('parameters'), this.blockContext(node)));

    const labels = written.map((argument) =>
      argument.type === 'pair' ? (literalText(argument.field('key')) ?? '?') : '',
    );
    const passed: Passed = {
      args,
      labels: labels.some(Boolean) ? labels : undefined,
      spread: written.some(({ type }) => type === 'splat_argument') || undefined,
    };
    const name = calledName(node);
    if (name === 'new')
      return this.construct(receiver && receiver.type !== 'self' ? of : undefined, node, passed);
    if (name === 'class' && receiver) return b.add({ kind: 'typeOf', of });
    if (name === 'raise' && !receiver) return b.literal('nil');
    if (method?.type === 'super') return b.call(this.overridden(method), args, passed);
    const sent = SENDS.has(name) ? literalText(written[0]) : undefined;
    if (sent) return b.call(b.member(of, { text: sent, line: written[0]!.line }), args.slice(1));
    return b.call(b.member(of, method ?? { text: 'call', line: node.line }), args, passed);
  }

  /** `type` is absent for a bare `new`, which makes an instance of the class that received the call. */
  private construct(type: ExprId | undefined, { line }: SyntaxNode, { args, ...passed }: Passed): ExprId {
    const { b } = this;
    const kind = b.facts.expressions[type ?? -1]?.kind;
    if (type !== undefined && kind !== 'typeOf') {
      return kind === 'name' || kind === 'member'
        ? b.call(type, args, { ...passed, constructs: true })
        : b.instance(type);
    }
    b.call(b.member(type ?? this.self(), { text: 'initialize', line }), args, passed);
    return b.instance(type ?? this.self());
  }

  protected block(
    block: SyntaxNode | undefined,
    parameters: SyntaxNode | undefined,
    change: Partial<Context>,
  ): ExprId {
    const written = parameters?.children ?? [];
    const names = parameters ? written.map((each) => (each.field('name') ?? each).text) : ['it'];
    const isImplicit =
      !parameters && /\b(it(?![\w ]*["'{]| do)|_1)\b/.test(block?.type === 'block' ? block.text : '');
    if (!parameters) names.splice(0, 1, ...(isImplicit ? [block!.text.includes('_1') ? '_1' : 'it'] : []));
    return this.inContext({ ...change, locals: new Set([...this.context.locals, ...names]) }, () =>
      this.b.lambda(
        names.map((name) => ({ name })),
        () => {
          for (const each of written) if (each.type === 'destructured_parameter') this.assign(each, UNKNOWN);
          return this.read(block?.field('body'));
        },
      ),
    );
  }

  /** `&:name` calls the method on what the block is given. */
  private symbolBlock(symbol: SyntaxNode): ExprId {
    const { b } = this;
    const name: Name = { text: symbol.text.slice(1), line: symbol.line };
    return b.lambda([{ name: 'it' }], () => b.call(b.member(b.name('it'), name)));
  }

  protected assign(target: SyntaxNode | undefined, value: ExprId): ExprId {
    const { b } = this;
    if (target?.type === 'identifier') {
      this.context.locals.add(target.text);
      assignInBranch(b, target.text, { value });
    } else if (target?.type === 'instance_variable' || target?.type === 'class_variable') {
      this.assignField(target, value);
    } else if (target?.type === 'call') {
      const setter = { text: `${calledName(target)}=`, line: target.endLine };
      b.call(b.member(this.read(target.field('receiver')), setter), [value]);
    } else if (target?.type === 'element_reference') {
      this.readAll(target.children.slice(1));
      b.call(b.member(this.read(target.children[0]), { text: '[]=', line: target.line }));
    } else for (const part of target?.children ?? []) this.assign(part, UNKNOWN);
    return value;
  }

  private bindPattern(pattern: SyntaxNode | undefined): void {
    const isShorthand = pattern?.type === 'keyword_pattern' && pattern.children.length === 1;
    if (pattern?.type === 'identifier' || isShorthand) {
      const name = (pattern.children[0] ?? pattern).text;
      this.context.locals.add(name);
      this.b.local(name);
    } else for (const part of pattern?.children ?? []) this.bindPattern(part);
  }
}
