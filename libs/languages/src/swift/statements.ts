import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { SyntaxNode } from '../syntax/node';
import { ExpressionReader } from './expressions';
import { bindPattern, partsOf } from './patterns';
import { typeIn } from './types';

export abstract class StatementReader extends ExpressionReader {
  /** The return type of the function or closure being read. */
  private returnType = UNKNOWN;

  /** Gives undefined for a node that declares nothing. */
  protected abstract declaration(node: SyntaxNode): ExprId | undefined;

  /** A body of one expression returns it. */
  protected body(statements: SyntaxNode | undefined, returnType: ExprId): ExprId {
    const outer = this.returnType;
    this.returnType = returnType;
    const nodes = statements?.children ?? [];
    const result = nodes.length === 1 ? this.read(nodes[0], returnType) : this.readAll(nodes);
    this.returnType = outer;
    return result;
  }

  protected statement(node: SyntaxNode): ExprId | undefined {
    const { b } = this;
    switch (node.type) {
      case 'statements':
        return b.block(() => this.readAll(node.children));
      case 'if_statement':
      case 'while_statement':
        b.block(() => this.conditions(node));
        return this.readAll(afterElse(node));
      case 'guard_statement':
        this.readAll(afterElse(node));
        return this.conditions(node);
      case 'for_statement':
        return b.block(() => {
          const element = b.invoke(this.read(node.field('collection')), 'next');
          this.bind(node.field('item'), element, !node.field('item')?.hasToken('case'));
          return this.readAll(node.children.filter(({ fieldName }) => !fieldName));
        });
      case 'switch_statement': {
        const subject = this.read(node.field('expr'));
        for (const entry of node.childrenOf('switch_entry')) b.block(() => this.switchEntry(entry, subject));
        return UNKNOWN;
      }
      case 'catch_block':
        return b.block(() => {
          b.local('error', { type: b.name('Error', 'type') });
          this.bind(node.field('error'), UNKNOWN, false);
          return this.readAll(node.children.filter(({ fieldName }) => !fieldName));
        });
      case 'control_transfer_statement':
        if (!node.hasToken('return')) return this.readAll(node.children);
        b.returns(this.read(node.children[0], this.returnType));
        return UNKNOWN;

      case 'availability_condition':
      case 'statement_label':
        return UNKNOWN;
      default:
        return this.declaration(node);
    }
  }

  /** `let a = 1, (b, c): T = f()` in a body. */
  protected localVariables(node: SyntaxNode): void {
    for (const parts of bindingsOf(node)) {
      const annotation = parts.find(({ type }) => type === 'type_annotation');
      const type = typeIn(this.b, annotation);
      const value = this.read(
        parts.find(({ fieldName }) => fieldName?.endsWith('value')),
        type,
      );
      this.bind(parts[0], type === undefined ? value : this.b.instance(type), true);
    }
  }

  private bind(pattern: SyntaxNode | readonly SyntaxNode[] | undefined, value: ExprId, binds: boolean): void {
    const parts = pattern && 'type' in pattern ? partsOf(pattern) : (pattern ?? []);
    bindPattern(this.b, parts, value, binds, (node, expected) => this.read(node, expected));
  }

  private switchEntry(entry: SyntaxNode, subject: ExprId): void {
    for (const part of entry.children) {
      if (part.type === 'switch_pattern') this.bind(part.children[0], subject, false);
      else this.read(part);
    }
  }

  /** Reads the conditions, and the branch that they lead to. */
  private conditions(node: SyntaxNode): ExprId {
    const parts = partsOf(node);
    const end = parts.findIndex(({ type }) => type === 'else' || type === 'statements');
    const pending = parts.slice(1, end < 0 ? undefined : end);
    while (pending.length) {
      const [first, name, next] = pending;
      const isShorthand =
        name?.type === 'simple_identifier' && next?.type !== '=' && next?.type !== 'type_annotation';
      const equals = pending.findIndex(({ type }) => type === '=');
      if (first?.type === 'value_binding_pattern' && isShorthand) {
        this.read(pending.splice(0, 2)[1]);
      } else if ((first?.type === 'case' || first?.type === 'value_binding_pattern') && equals > 0) {
        const pattern = pending.splice(0, equals);
        this.bind(pattern, this.read(pending.splice(0, 2)[1]), false);
      } else this.read(pending.shift());
    }
    return parts[end]?.type === 'statements' ? this.read(parts[end]) : UNKNOWN;
  }
}

/** Each pattern of a `let` or `var`, followed by its annotation, value and accessors. */
export function bindingsOf(node: SyntaxNode): SyntaxNode[][] {
  const bindings: SyntaxNode[][] = [];
  for (const child of node.children) {
    if (child.type === 'pattern') bindings.push([]);
    bindings.at(-1)?.push(child);
  }
  return bindings;
}

function afterElse({ children }: SyntaxNode): readonly SyntaxNode[] {
  const at = children.findIndex(({ type }) => type === 'else');
  return at < 0 ? [] : children.slice(at + 1);
}
