import { SyntaxKind, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import type { Declared } from './symbol-table';
import { isDecorated, wrapped } from './syntax';

export type Role = 'call' | 'read' | 'write' | 'type' | 'extends' | 'implements' | 'injects';

/** A place where a name is used. */
export interface Site {
  node: Node;
  name: string;
  /** `a`, `x.a`, `{ a }` as a value, or `{ a }` as a pattern. */
  form: 'bare' | 'member' | 'shorthand' | 'destructured';
  role: Role;
  from?: Declared;
}

/** What the code around an expression or type name does with it. */
export function roleOf(expression: Node): Role {
  const node = wrapped(expression);
  const { parent } = node;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
    if (parent.expression === node) return 'call';
    return ts.isDecorator(parent.parent) && isInjected(parent.parent.parent) ? 'injects' : 'read';
  }
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    const assigns = kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment;
    return assigns && parent.left === node ? 'write' : 'read';
  }
  if (ts.isTypeReferenceNode(parent) || ts.isExpressionWithTypeArguments(parent)) {
    const holder = parent.parent;
    if (ts.isHeritageClause(holder))
      return holder.token === SyntaxKind.ExtendsKeyword ? 'extends' : 'implements';
    return isInjected(holder) ? 'injects' : 'type';
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    const { operator } = parent;
    return operator === SyntaxKind.PlusPlusToken || operator === SyntaxKind.MinusMinusToken
      ? 'write'
      : 'read';
  }
  switch (parent.kind) {
    case SyntaxKind.TaggedTemplateExpression:
    case SyntaxKind.JsxOpeningElement:
    case SyntaxKind.JsxSelfClosingElement:
      return 'call';
    case SyntaxKind.DeleteExpression:
      return 'write';
    case SyntaxKind.QualifiedName:
    case SyntaxKind.TypeQuery:
    case SyntaxKind.ImportType:
      return 'type';
    default:
      return 'read';
  }
}

/** A constructor parameter that becomes a property, or that a container fills because of a decorator. */
function isInjected(node: Node): boolean {
  if (!ts.isParameterDeclaration(node) || !ts.isConstructorDeclaration(node.parent)) return false;
  return Boolean(node.modifiers?.length) || isDecorated(node.parent.parent);
}
