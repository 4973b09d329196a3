import { UNKNOWN, type ExprId, type Use } from '@seismo/facts/expression';
import type { Parameter } from '@seismo/facts/file-facts';
import { assignInBranch } from '../syntax/assign';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { INCLUDE_NODES, includedPath, readUse } from './imports';
import { NAME_NODES, namedType, qualifiedName, stringText, writtenType } from './names';
import { typedTags } from './phpdoc';

const BRANCHES = new Set([
  'else_clause',
  'else_if_clause',
  'case_statement',
  'default_statement',
  'while_statement',
  'for_statement',
]);
const EXITS = /^(return|throw|continue|break)\b/;

/** Reads statements and expressions. A subclass reads the declarations among them. */
export abstract class ExpressionReader {
  private readonly variables = new Set<string>();

  constructor(protected readonly b: FactsBuilder) {}

  /** Gives undefined for a node that declares nothing. */
  protected abstract declaration(node: SyntaxNode): ExprId | undefined;

  read(node: SyntaxNode | undefined, use?: Use): ExprId {
    return node ? this.b.remember(node, this.declaration(node) ?? this.expression(node, use)) : UNKNOWN;
  }

  protected readAll(nodes: readonly SyntaxNode[]): ExprId {
    for (const node of nodes) this.read(node);
    return UNKNOWN;
  }

  private expression(node: SyntaxNode, use?: Use): ExprId {
    const { b } = this;
    const [first, second] = node.children;
    switch (node.type) {
      case 'variable_name':
        return node.text === '$this' ? b.self() : b.name(this.variable(node));
      case 'name':
      case 'qualified_name':
      case 'relative_name':
        return qualifiedName(b, node.text, use, node.line);
      case 'member_access_expression':
      case 'nullsafe_member_access_expression': {
        const [of, name] = [this.read(first), node.field('name')];
        if (name?.type !== 'name') return this.readAll(node.children.slice(1));
        return b.member(of, { text: `$${name.text}`, line: name.line }, use);
      }
      case 'scoped_property_access_expression':
        return second ? b.member(this.classOf(first), second, use) : UNKNOWN;
      case 'class_constant_access_expression':
        return !second || second.text === 'class'
          ? this.classOf(first)
          : b.member(this.classOf(first), second);
      case 'member_call_expression':
      case 'nullsafe_member_call_expression':
      case 'scoped_call_expression': {
        const of = node.type === 'scoped_call_expression' ? this.classOf(first) : this.read(first);
        const name = node.field('name');
        if (name?.type === 'name') return this.call(b.member(of, name), node);
        return this.readAll(node.children.slice(1));
      }
      case 'function_call_expression':
        return this.call(this.read(first), node);
      case 'object_creation_expression':
        return this.construction(node);
      case 'attribute':
        this.classOf(first);
        return this.readAll(node.children.slice(1));
      case 'argument':
        return this.read(node.children.at(-1));
      case 'assignment_expression':
      case 'reference_assignment_expression':
        return this.assign(first, this.read(node.field('right')));
      case 'augmented_assignment_expression':
        return node.hasToken('??=')
          ? this.assign(first, b.either([this.read(first), this.read(second)]))
          : (this.read(second), this.read(first, 'write'));
      case 'update_expression':
        return this.read(first, 'write');
      case 'subscript_expression':
        this.read(second);
        return b.invoke(this.read(first, use), 'offsetGet');
      case 'parenthesized_expression':
      case 'clone_expression':
      case 'error_suppression_expression':
        return this.read(first);
      case 'binary_expression':
        return this.binary(node);
      case 'conditional_expression': {
        const condition = this.read(first);
        const body = node.field('body');
        const chosen = body ? this.narrowed(first, () => this.read(body)) : condition;
        return b.either([chosen, this.read(node.field('alternative'))]);
      }
      case 'array_creation_expression':
        return this.array(node);
      case 'string':
      case 'encapsed_string':
        this.readAll(node.children);
        return b.literal('string');
      case 'null':
      case 'throw_expression':
        this.readAll(node.children);
        return b.literal('null');
      case 'anonymous_function':
      case 'arrow_function':
        return this.closure(node);
      default:
        this.statement(node);
        return UNKNOWN;
    }
  }

  /** A variable that nothing here assigns is given from outside, as a view's are, and so is unknown. */
  private variable({ text }: SyntaxNode): string {
    if (!this.variables.has(text)) this.b.local(text, {}, 0);
    this.variables.add(text);
    return text;
  }

  private statement(node: SyntaxNode): void {
    const { b } = this;
    const [first, ...rest] = node.children;
    if (node.type === 'namespace_use_declaration') readUse(b, node);
    else if (node.type === 'return_statement') b.returns(this.read(first));
    else if (node.type === 'foreach_statement') this.foreach(node);
    else if (node.type === 'if_statement') this.condition(node);
    else if (node.type === 'expression_statement') {
      this.read(first);
      this.documentedVariables(node, first?.field('left')?.text);
    } else if (node.type === 'catch_clause') {
      b.block(() => {
        b.local(node.field('name')?.text ?? '', { type: writtenType(b, first) });
        this.read(node.field('body'));
      });
    } else if (INCLUDE_NODES.has(node.type)) {
      const from = includedPath(first);
      if (from) b.import(node, { from, path: [] });
      this.read(first);
    } else if (BRANCHES.has(node.type)) {
      this.read(first?.fieldName === 'condition' ? first : undefined);
      this.narrowed(node.field('condition'), () =>
        this.readAll(first?.fieldName === 'condition' ? rest : node.children),
      );
    } else if (node.type !== 'named_label_statement' && node.type !== 'goto_statement')
      this.readAll(node.children);
  }

  /** What stands before `::` or after `new`: a class's name, or a value that gives one. */
  protected classOf(node: SyntaxNode | undefined): ExprId {
    if (!node || !NAME_NODES.has(node.type)) return this.read(node);
    return this.b.remember(node, namedType(this.b, node.text, [], node.line));
  }

  private call(callee: ExprId, node: SyntaxNode, constructs?: true): ExprId {
    const written = node.child('arguments')?.children ?? [];
    if (written[0]?.type === 'variadic_placeholder') {
      this.b.markUse(callee, 'reference');
      return callee;
    }
    const args = written.map((argument) => this.read(argument));
    const labels = written.map((argument) => argument.field('name')?.text ?? '');
    return this.b.call(callee, args, { constructs, labels: labels.some(Boolean) ? labels : undefined });
  }

  private construction(node: SyntaxNode): ExprId {
    const [type] = node.children;
    if (type?.type === 'anonymous_class') return this.call(this.read(type), type, true);
    const own = /^(self|static)$/.test(type?.text ?? '') && node.ancestor('class_declaration')?.field('name');
    if (!own) return this.call(this.classOf(type), node, true);
    this.call(this.b.name({ text: own.text, line: node.line }, 'type'), node, true);
    return this.b.instance(this.b.self('selfType'));
  }

  private assign(target: SyntaxNode | undefined, value: ExprId): ExprId {
    if (target?.type === 'variable_name') assignInBranch(this.b, this.variable(target), { value });
    else if (target?.type === 'by_ref') this.assign(target.children[0], value);
    else if (target?.type === 'list_literal') for (const item of target.children) this.assign(item, UNKNOWN);
    else {
      this.read(target, 'write');
      if (target?.field('object')?.text === '$this') this.assignedProperty(target, value);
    }
    return value;
  }

  protected abstract assignedProperty(target: SyntaxNode, value: ExprId): void;

  /** `@var User $user` above a statement. */
  private documentedVariables(statement: SyntaxNode, assigned: string | undefined): void {
    for (const { type, subject } of typedTags(this.b, docBefore(statement), 'var')) {
      const name = subject?.startsWith('$') ? subject : assigned;
      if (name && type !== UNKNOWN) assignInBranch(this.b, name, { type });
    }
  }

  private foreach(node: SyntaxNode): void {
    const [collection, binding, ...body] = node.children;
    const iterated = this.read(collection);
    const options = [this.b.invoke(iterated, 'current'), this.b.invoke(iterated, 'getIterator', 'current')];
    this.b.block(() => {
      const isPair = binding?.type === 'pair';
      if (isPair) this.assign(binding.children[0], UNKNOWN);
      this.assign(isPair ? binding.children[1] : binding, this.b.add({ kind: 'first', options }));
      this.documentedVariables(node, undefined);
      const opening = body[0]?.children[0];
      if (opening && opening.children[0]?.type !== 'assignment_expression') {
        this.documentedVariables(opening, undefined);
      }
      this.readAll(body);
    });
  }

  private condition(node: SyntaxNode): void {
    const [condition, body] = [node.field('condition'), node.field('body')];
    this.read(condition);
    this.narrowed(condition, () => this.read(body));
    this.readAll(node.fields('alternative'));
    if (EXITS.test((body?.children.at(-1) ?? body)?.text ?? '')) this.narrow(condition, false);
  }

  private narrowed(condition: SyntaxNode | undefined, read: () => ExprId): ExprId {
    return this.b.block(() => (this.narrow(condition, true), read()));
  }

  /** Types the variables that `instanceof` has tested, given that the condition came out as `holds`. */
  private narrow(condition: SyntaxNode | undefined, holds: boolean): void {
    const [left, right] = condition?.children ?? [];
    const operator = condition?.field('operator')?.type;
    if (condition?.type === 'parenthesized_expression') this.narrow(left, holds);
    else if (operator === '!') this.narrow(left, !holds);
    else if (operator === (holds ? '&&' : '||')) for (const side of [left, right]) this.narrow(side, holds);
    else if (operator === 'instanceof' && holds && left?.type === 'variable_name') {
      const tested = this.b.instance(this.b.expressionAt(right));
      this.b.local(left.text, { value: this.b.either([tested, this.b.name(left.text)]) });
    }
  }

  private binary(node: SyntaxNode): ExprId {
    const [left, right] = node.children;
    const value = this.read(left);
    const operator = node.field('operator')?.type;
    if (operator === '??') return this.b.either([value, this.read(right)]);
    if (operator === 'instanceof') this.classOf(right);
    else if (operator === '&&' || operator === '||') {
      this.b.block(() => (this.narrow(left, operator === '&&'), this.read(right)));
    } else this.read(right);
    return UNKNOWN;
  }

  private array(node: SyntaxNode): ExprId {
    const items = node.children.map((item) => item.children.map((part) => this.read(part)).at(-1) ?? UNKNOWN);
    const [owner, method, extra] = node.children;
    const name = method?.children.length === 1 ? stringText(method.children[0]) : undefined;
    if (name && method && !extra && /^(\$this|[\w\\]+::class)$/.test(owner!.text)) {
      this.b.remember(method, this.b.member(items[0]!, { text: name, line: method.line }, 'reference'));
    }
    return this.b.literal('array', items.length === 1 ? items[0]! : UNKNOWN);
  }

  private closure(node: SyntaxNode): ExprId {
    const parameters = (node.field('parameters')?.children ?? []).map((parameter): Parameter => ({
      name: parameter.field('name')?.text ?? '',
      type: writtenType(this.b, parameter.field('type')),
    }));
    const returns = writtenType(this.b, node.field('return_type'));
    return this.b.lambda(parameters, () => {
      const result = this.read(node.field('body'));
      return returns === undefined ? result : this.b.instance(returns);
    });
  }
}
