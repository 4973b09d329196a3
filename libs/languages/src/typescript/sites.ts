import { SyntaxKind, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import type { Declared } from './symbol-table';
import {
  assignedValue,
  hasModifier,
  isAssignment,
  isDecorated,
  nodeIndex,
  plainName,
  wrapped,
} from './syntax';

export type Role = 'call' | 'read' | 'write' | 'type' | 'extends' | 'implements' | 'injects';

/** A name to ask the compiler about. */
export interface Mention {
  /** The index of its node; for a destructured name, of the pattern. */
  node: number;
  name: string;
  /** `a`, `x.a`, `{ a }` as a value, or `{ a }` as a pattern. */
  form: 'bare' | 'member' | 'shorthand' | 'destructured';
}

/** A place where a name is used. */
export interface Site extends Mention {
  role: Role;
  from: Declared | undefined;
  /** Where in the text it ends. */
  end: number;
  line: number;
  /** For a member, the name that its chain starts from. */
  root: string | undefined;
  /** For a member of `this`, a number that is the same wherever `this` is. */
  receiver: number | undefined;
}

export function receiverOf(access: Node): number | undefined {
  if (!ts.isPropertyAccessExpression(access) || access.expression.kind !== SyntaxKind.ThisKeyword)
    return undefined;
  for (let holder = access.parent; holder.kind !== SyntaxKind.SourceFile; holder = holder.parent) {
    if (ts.isClassLikeDeclaration(holder.parent)) {
      const [first] = ts.isMethodDeclaration(holder) ? holder.parameters : [];
      if (first && plainName(first.name) === 'this') return undefined;
      const isStatic =
        hasModifier(holder, SyntaxKind.StaticKeyword) || ts.isClassStaticBlockDeclaration(holder);
      return nodeIndex(holder.parent) * (isStatic ? -1 : 1);
    }
    if (ts.isFunctionLikeDeclaration(holder) && !ts.isArrowFunction(holder)) break;
  }
  return undefined;
}

/** The name to which a declaration merely gives another name, as `b` in `const a = b`. */
export function heldBy(holder: Node): Mention | undefined {
  if (ts.isShorthandPropertyAssignment(holder))
    return { node: nodeIndex(holder), name: '', form: 'shorthand' };
  if (ts.isBindingElement(holder)) {
    const name = ts.isObjectBindingPattern(holder.parent) && plainName(holder.propertyName ?? holder.name);
    return name && !holder.dotDotDotToken
      ? { node: nodeIndex(holder.parent), name, form: 'destructured' }
      : undefined;
  }
  const given = ts.isExportAssignment(holder)
    ? holder.expression
    : (isAssignment(holder)?.right ?? (holder as Node & { initializer?: Node }).initializer);
  const value = given && assignedValue(given);
  const name = value && ts.isPropertyAccessExpression(value) ? value.name : value;
  return name && ts.isMemberName(name) ? { node: nodeIndex(name), name: '', form: 'bare' } : undefined;
}

/** What the code around an expression or type name does with it. */
export function roleOf(expression: Node): Role {
  const node = wrapped(expression);
  const { parent } = node;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
    if (parent.expression === node) return 'call';
    // `@Inject(TOKEN)` on a parameter, or `field = inject(Service)`.
    const injects = ts.isDecorator(parent.parent)
      ? isInjected(parent.parent.parent)
      : ts.isPropertyDeclaration(parent.parent) && plainName(parent.expression) === 'inject';
    return injects ? 'injects' : 'read';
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
    return isInjected(ts.isUnionTypeNode(holder) ? holder.parent : holder) ? 'injects' : 'type';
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
