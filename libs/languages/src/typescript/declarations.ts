import { SyntaxKind, type BinaryExpression, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import type { SymbolKind } from '@seismo/facts/analysis';
import { scopeInside, type Declaration, type Scope, type SymbolTable } from './symbol-table';
import {
  assignedValue,
  chainRoot,
  dottedName,
  hasModifier,
  isAssignment,
  isFunctionValue,
  nameNode,
  nodeIndex,
  plainName,
  requiredModule,
  wrapped,
} from './syntax';

const IDENTIFIER = /^[\p{ID_Start}$_#][\p{ID_Continue}$]*$/u;

/** The symbol that a node declares, if it is one that other code could refer to. */
export function declarationAt(node: Node, scope: Scope, table: SymbolTable): Declaration | undefined {
  switch (node.kind) {
    case SyntaxKind.FunctionDeclaration:
      return statement(node, 'function');
    case SyntaxKind.ClassDeclaration:
      return statement(node, 'class');
    case SyntaxKind.InterfaceDeclaration:
      return statement(node, 'interface');
    case SyntaxKind.TypeAliasDeclaration:
      return statement(node, 'type');
    case SyntaxKind.EnumDeclaration:
      return statement(node, 'enum');
    case SyntaxKind.ClassExpression:
      return nameNode(node) && !table.byNode.has(nodeIndex(node)) ? statement(node, 'class') : undefined;
    case SyntaxKind.EnumMember:
      return member(node, 'constant', scope);
    case SyntaxKind.Constructor:
    case SyntaxKind.MethodDeclaration:
      return member(node, 'method', scope);
    case SyntaxKind.GetAccessor:
    case SyntaxKind.SetAccessor:
    case SyntaxKind.PropertyDeclaration:
      return member(node, 'property', scope);
    case SyntaxKind.MethodSignature:
      return isNamedTypeBody(node.parent) ? member(node, 'method', scope) : undefined;
    case SyntaxKind.PropertySignature:
      return isNamedTypeBody(node.parent) ? member(node, 'property', scope) : undefined;
    case SyntaxKind.PropertyAssignment:
      return objectProperty(node, scope, table);
    case SyntaxKind.Parameter:
      return parameterProperty(node, scope, table);
    case SyntaxKind.VariableDeclaration:
    case SyntaxKind.BindingElement:
      return variable(node, scope);
    case SyntaxKind.ExportAssignment:
      return ts.isExportAssignment(node) ? defaultExport(node, node.expression, node) : undefined;
    case SyntaxKind.BinaryExpression: {
      const assignment = isAssignment(node);
      return assignment && assignedMember(assignment, scope, table);
    }
    default:
      return undefined;
  }
}

const initializerOf = (node: Node): Node | undefined => {
  const { initializer } = node as Node & { initializer?: Node };
  return initializer && assignedValue(initializer);
};

/** A name that holds a function or class is that function or class. */
function holding(declaration: Declaration, value: Node | undefined, functionKind: SymbolKind): Declaration {
  if (!value || !(isFunctionValue(value) || ts.isClassExpression(value))) return declaration;
  const kind = ts.isClassExpression(value) ? 'class' : functionKind;
  return { ...declaration, kind, typed: value, nodes: [...declaration.nodes, value] };
}

function statement(node: Node, kind: SymbolKind): Declaration {
  const name = plainName(nameNode(node)) ?? 'default';
  const exported = hasModifier(node, SyntaxKind.ExportKeyword);
  return {
    name,
    kind,
    nodes: [node],
    extent: node,
    typed: node,
    exported,
    continues: continuesPrevious(node),
  };
}

function member(node: Node, kind: SymbolKind, scope: Scope): Declaration | undefined {
  const name = ts.isConstructorDeclaration(node) ? 'constructor' : plainName(nameNode(node));
  if (!name || !IDENTIFIER.test(name)) return undefined;
  const hidden = name.startsWith('#') || hasModifier(node, SyntaxKind.PrivateKeyword);
  const exported = !hidden && (scope.owner?.symbol.exported ?? false);
  const continues = continuesPrevious(node);
  const declaration = { name, kind, nodes: [node], extent: node, typed: node, exported, continues };
  return holding(declaration, initializerOf(node), 'method');
}

const lastSibling = new WeakMap<Node, Node>();

/** True for an overload that follows a signature of its name, and for the second of two accessors. */
function continuesPrevious(node: Node): boolean {
  const previous = lastSibling.get(node.parent);
  lastSibling.set(node.parent, node);
  if (previous?.end !== node.pos || plainName(nameNode(previous)) !== plainName(nameNode(node))) return false;
  if (ts.isAccessorDeclaration(node)) return ts.isAccessorDeclaration(previous);
  const { parameters, body } = previous as Node & { parameters?: unknown; body?: Node };
  return previous.kind === node.kind && parameters !== undefined && !body;
}

function isNamedTypeBody(node: Node): boolean {
  if (ts.isTypeLiteralNode(node) || ts.isIntersectionTypeNode(node)) return isNamedTypeBody(node.parent);
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
}

/** Functions in an object that is named or returned, and the direct values of a file-level constant. */
function objectProperty(node: Node, scope: Scope, table: SymbolTable): Declaration | undefined {
  const value = initializerOf(node);
  const holder = wrapped(node.parent).parent;
  if (value && isFunctionValue(value)) {
    const passedOn = scope.inFunction && (ts.isCallExpression(holder) || ts.isNewExpression(holder));
    return passedOn ? undefined : member(node, 'property', scope);
  }
  const named = !ts.isPropertyAssignment(holder) && table.byNode.has(nodeIndex(holder));
  const isName = !value || ts.isIdentifier(value) || !ts.isIdentifier(nameNode(node) ?? node);
  return named && !scope.inFunction && !isName ? member(node, 'property', scope) : undefined;
}

function parameterProperty(node: Node, scope: Scope, table: SymbolTable): Declaration | undefined {
  if (!ts.isConstructorDeclaration(node.parent) || !node.getModifiers()?.length) return undefined;
  const owner = table.byNode.get(nodeIndex(node.parent.parent));
  const classScope = owner && scopeInside(owner, scope);
  const property = classScope && member(node, 'property', classScope);
  return property && { ...property, scope: classScope };
}

function variable(node: Node, scope: Scope): Declaration | undefined {
  const name = plainName(nameNode(node));
  let whole = node;
  while (!ts.isVariableDeclaration(whole) && !ts.isParameterDeclaration(whole)) whole = whole.parent;
  const list = whole.parent;
  if (!name || !ts.isVariableDeclarationList(list) || !ts.isVariableStatement(list.parent)) return undefined;

  const value = initializerOf(whole);
  const root = value && chainRoot(value);
  if (root && requiredModule(root.parent) && !(value !== root.parent && ts.isCallExpression(value)))
    return undefined;
  const exported = hasModifier(list.parent, SyntaxKind.ExportKeyword);
  const extent = list.declarations.length === 1 ? list.parent : whole;
  const constant: Declaration = { name, kind: 'constant', nodes: [node], extent, typed: node, exported };
  const declaration = holding(constant, node === whole ? value : undefined, 'function');
  return declaration.kind === 'constant' && scope.inFunction ? undefined : declaration;
}

function defaultExport(node: Node, expression: Node, extent: Node): Declaration | undefined {
  const value = assignedValue(expression);
  const isDefinition = isFunctionValue(value) || ts.isClassExpression(value);
  const namesOthers = dottedName(value) || requiredModule(value);
  // The members of `module.exports = { … }` are the file's own exports.
  if (namesOthers || (ts.isObjectLiteralExpression(value) && !ts.isExportAssignment(node))) return undefined;
  const name = (isDefinition && plainName(nameNode(value))) || 'default';
  const declaration: Declaration = {
    name,
    kind: 'constant',
    nodes: [node],
    extent,
    typed: node,
    exported: true,
  };
  return holding(declaration, value, 'function');
}

/** CommonJS exports, and members given to an object, a prototype or `this` by assignment. */
function assignedMember(node: BinaryExpression, scope: Scope, table: SymbolTable): Declaration | undefined {
  const path = ts.isExpressionStatement(node.parent) ? dottedName(node.left) : undefined;
  const name = path?.pop();
  if (!path?.length || !name) return undefined;
  const target = path.filter((part) => part !== 'prototype').join('.');
  if (target === 'module' && name === 'exports') return defaultExport(node, node.right, node.parent);

  const value = assignedValue(node.right);
  const nodes = [node, node.left];
  const declaration: Declaration = {
    name,
    kind: 'constant',
    nodes,
    extent: node.parent,
    typed: node,
    exported: true,
  };
  if (target === 'exports' || target === 'module.exports') {
    return dottedName(value) || requiredModule(value) ? undefined : holding(declaration, value, 'function');
  }

  const inConstructor =
    target === 'this' && scope.owner?.symbol.name === 'constructor' && !table.path.match(/tsx?$/);
  const owner = table.byKey.get(inConstructor ? (scope.owner?.symbol.parent ?? '') : scope.prefix + target);
  if (!owner || owner.members?.has(name) || !(inConstructor || isFunctionValue(value))) return undefined;
  const { exported } = owner.symbol;
  const aliases: string[] = [];
  for (let inner = isAssignment(node.right); inner; inner = isAssignment(inner.right)) {
    const other = dottedName(inner.left);
    if (other?.slice(0, -1).join() === path.join()) aliases.push(...other.slice(-1));
  }
  return holding(
    { ...declaration, kind: 'property', exported, aliases, scope: scopeInside(owner, scope) },
    value,
    'method',
  );
}
