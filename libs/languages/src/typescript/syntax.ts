import { SyntaxKind, type Node, type SourceFile } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';

/** A node's position in its file's node table, by which the compiler names declarations. */
export const nodeIndex = (node: Node): number => (node as Node & { index: number }).index;

export const nodeAt = (source: SourceFile, index: number): Node =>
  (source as SourceFile & { getOrCreateNodeAtIndex(index: number): Node }).getOrCreateNodeAtIndex(index);

export const nameNode = (node: Node): Node | undefined => (node as Node & { name?: Node }).name;

export const lineAt = (source: SourceFile, position: number): number =>
  source.getLineAndCharacterOfPosition(position).line + 1;

const WRAPPERS = new Set([
  SyntaxKind.ParenthesizedExpression,
  SyntaxKind.NonNullExpression,
  SyntaxKind.AsExpression,
  SyntaxKind.SatisfiesExpression,
  SyntaxKind.TypeAssertionExpression,
]);

/** The value inside parentheses and type assertions. */
export function unwrapped(node: Node): Node {
  let inner = node;
  while (WRAPPERS.has(inner.kind)) inner = (inner as Node & { expression: Node }).expression;
  return inner;
}

/** The outermost parentheses or type assertion around a value. */
export function wrapped(node: Node): Node {
  let outer = node;
  while (WRAPPERS.has(outer.parent.kind)) outer = outer.parent;
  return outer;
}

export const isAssignment = (node: Node) =>
  ts.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.EqualsToken ? node : undefined;

/** The value at the end of `a = b = value`. */
export function assignedValue(node: Node): Node {
  const assignment = isAssignment(unwrapped(node));
  return assignment ? assignedValue(assignment.right) : unwrapped(node);
}

export const isFunctionValue = (node: Node): boolean =>
  ts.isArrowFunction(node) || ts.isFunctionExpression(node);

/** With its decorators. */
export const modifiersOf = (node: Node): readonly Node[] =>
  (node as Node & { modifiers?: readonly Node[] }).modifiers ?? [];

export const hasModifier = (node: Node, kind: SyntaxKind): boolean =>
  modifiersOf(node).some((modifier) => modifier.kind === kind);

export const isDecorated = (node: Node): boolean => modifiersOf(node).some(ts.isDecorator);

/** The text of a name that is not computed. */
export function plainName(name: Node | undefined): string | undefined {
  if (!name) return undefined;
  return ts.isIdentifier(name) || ts.isPrivateIdentifier(name) || ts.isStringLiteral(name)
    ? name.text
    : undefined;
}

/** `a.b.c` as its names, or undefined for any other expression. */
export function dottedName(node: Node): string[] | undefined {
  if (ts.isIdentifier(node)) return [node.text];
  if (node.kind === SyntaxKind.ThisKeyword) return ['this'];
  if (!ts.isPropertyAccessExpression(node)) return undefined;
  const owner = dottedName(node.expression);
  return owner && [...owner, node.name.text];
}

/** The expression that a chain of calls and member accesses starts from. */
export function chainRoot(node: Node): Node {
  let root = unwrapped(node);
  while (ts.isPropertyAccessExpression(root) || ts.isCallExpression(root) || ts.isNewExpression(root)) {
    root = unwrapped(root.expression);
  }
  return root;
}

/** The module named by `require('x')`, or if wanted by `import('x')`. */
export function requiredModule(node: Node, orImported = false): string | undefined {
  if (!ts.isCallExpression(node)) return undefined;
  const isImport = orImported && node.expression.kind === SyntaxKind.ImportKeyword;
  if (!isImport && plainName(node.expression) !== 'require') return undefined;
  const [argument] = node.arguments;
  return argument && ts.isStringLiteralLikeNode(argument) ? argument.text : undefined;
}

/** False for a plain script, whose declarations are global. */
export const isModule = (source: SourceFile): boolean =>
  Boolean(source.externalModuleIndicator ?? source.commonJsModuleIndicator);

/** The statement, or the name in an export list, that gives the default export. */
export function defaultExportOf(source: SourceFile): Node | undefined {
  for (const statement of source.statements) {
    if (ts.isExportAssignment(statement) || hasModifier(statement, SyntaxKind.DefaultKeyword))
      return statement;
    const list = ts.isExportDeclaration(statement) ? statement.exportClause : undefined;
    const found =
      list && ts.isNamedExports(list) && [...list.elements].find(({ name }) => name.text === 'default');
    if (found) return found.name;
  }
  return undefined;
}
