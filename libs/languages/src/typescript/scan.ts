import { posix } from 'node:path';
import { SyntaxKind, type CallExpression, type Node, type SourceFile } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { declarationAt } from './declarations';
import { emptyScript, type Script } from './script';
import { heldBy, receiverOf, roleOf, type Site } from './sites';
import { fileDocumentation } from './comments';
import { scanModuleStatement } from './module-statements';
import { scopeInside, type Scope } from './symbol-table';
import {
  assignedValue,
  chainRoot,
  dottedName,
  isAssignment,
  isModule,
  lineAt,
  nameNode,
  nodeIndex,
  plainName,
  requiredModule,
} from './syntax';

const BINDERS = new Set([
  SyntaxKind.VariableDeclaration,
  SyntaxKind.BindingElement,
  SyntaxKind.Parameter,
  SyntaxKind.TypeParameter,
  SyntaxKind.FunctionDeclaration,
  SyntaxKind.FunctionExpression,
  SyntaxKind.ClassDeclaration,
  SyntaxKind.ClassExpression,
  SyntaxKind.InterfaceDeclaration,
  SyntaxKind.TypeAliasDeclaration,
  SyntaxKind.EnumDeclaration,
  SyntaxKind.EnumMember,
  SyntaxKind.ModuleDeclaration,
]);
const TOP_LEVEL_WRAPPERS = new Set([
  SyntaxKind.ObjectBindingPattern,
  SyntaxKind.VariableDeclaration,
  SyntaxKind.VariableDeclarationList,
  SyntaxKind.VariableStatement,
]);
const TEST_CALL = /^(?:Deno\.|QUnit\.)?(?:it|test|describe|suite|specify)(?:\.\w+)*$/;
const MOCK_CALL = /^(?:jest|vi)\.(?:mock|doMock|requireActual|importActual)$/;

const MAX_DEPTH = 800;

export function scanScript(path: string, source: SourceFile): Script {
  const script = emptyScript(path);
  const exportedNames = new Set<string>();
  const variables = new Map<number, string>();
  let scope: Scope = { prefix: '', inFunction: false };
  let depth = 0;

  const addSite = (node: Node, name: string, form: Site['form'], role: Site['role']) => {
    const root = form === 'member' ? plainName(chainRoot(node.parent)) : undefined;
    script.sites.push({
      node: nodeIndex(form === 'destructured' ? node.parent : node),
      name,
      form,
      role,
      from: scope.owner,
      end: node.end,
      line: lineAt(source, node.end),
      root,
      receiver: form === 'member' ? receiverOf(node.parent) : undefined,
    });
  };
  const addSpecifier = (node: Node | undefined) => {
    if (!node || !ts.isStringLiteralLikeNode(node)) return;
    const use = script.specifiers.get(node.text) ?? { line: lineAt(source, node.end), onlyNames: true };
    use.onlyNames &&= ts.isImportDeclaration(node.parent);
    script.specifiers.set(node.text, use);
  };
  const addHolder = (node: Node) => {
    const held = heldBy(node);
    if (!held) return;
    script.held.set(nodeIndex(node), held);
    if (ts.isVariableDeclaration(node) || ts.isBindingElement(node))
      variables.set(nodeIndex(node), plainName(node.name) ?? '');
  };
  const bind = (name: string, count: number) =>
    script.bindings.set(name, (script.bindings.get(name) ?? 0) + count);

  function visit(node: Node): void {
    switch (node.kind) {
      case SyntaxKind.Identifier:
      case SyntaxKind.PrivateIdentifier:
        return visitName(node, plainName(node) ?? '');
      case SyntaxKind.SuperKeyword:
        if (roleOf(node) === 'call') addSite(node, 'super', 'member', 'call');
        return;
      case SyntaxKind.StringLiteral:
        if (node.parent.kind === SyntaxKind.ElementAccessExpression) {
          addSite(node, plainName(node) ?? '', 'member', roleOf(node.parent));
        }
        return;
      case SyntaxKind.JsxClosingElement:
        return;
      case SyntaxKind.ImportDeclaration:
      case SyntaxKind.ImportEqualsDeclaration:
      case SyntaxKind.ExportDeclaration:
        return scanModuleStatement(node, script, exportedNames);
      case SyntaxKind.CallExpression:
        visitCall(node as CallExpression);
        break;
      case SyntaxKind.BinaryExpression:
      case SyntaxKind.ExportAssignment:
        visitExportedValue(node);
        addHolder(node);
        break;
      case SyntaxKind.VariableDeclaration:
      case SyntaxKind.BindingElement:
      case SyntaxKind.PropertyAssignment:
      case SyntaxKind.ShorthandPropertyAssignment:
      case SyntaxKind.PropertyDeclaration:
        addHolder(node);
        break;
      case SyntaxKind.NamespaceExportDeclaration:
        script.declaresGlobals = true;
        break;
    }
    if (depth >= MAX_DEPTH) {
      script.warning ??= `Code on line ${lineAt(source, node.end)} is nested too deeply to analyse.`;
      return;
    }

    const outer = scope;
    const declaration = declarationAt(node, scope, script.table);
    if (declaration) scope = scopeInside(script.table.add(declaration, scope, source), scope);
    declaration?.aliases?.forEach((alias) => script.aliases.add(alias));
    if (ts.isModuleDeclaration(node)) {
      const name = node.name.text;
      if (ts.isStringLiteral(node.name)) {
        // Within a module, the block adds to another module and declares none.
        if (isModule(source)) addSpecifier(node.name);
        else script.ambientModules.push({ name, end: node.name.end });
      }
      if (ts.isStringLiteral(node.name) || name === 'global') script.declaresGlobals = true;
      else scope = { ...scope, prefix: `${scope.prefix}${name}.` };
    } else if (
      !scope.inFunction &&
      (node.kind === SyntaxKind.Block || node.kind === SyntaxKind.ArrowFunction)
    ) {
      scope = { ...scope, inFunction: true };
    }
    depth++;
    node.forEachChild(visit);
    depth--;
    scope = outer;
  }

  function visitName(node: Node, name: string): void {
    const { parent } = node;
    if (!name) return;
    if (ts.isQualifiedName(parent) && parent.right === node) {
      addSite(node, name, 'member', roleOf(parent));
    } else if (ts.isBindingElement(parent) && parent.initializer !== node) {
      const isProperty =
        (parent.propertyName ?? parent.name) === node && ts.isObjectBindingPattern(parent.parent);
      if (isProperty && !parent.dotDotDotToken) addSite(parent, name, 'destructured', 'read');
      if (parent.name === node) visitBinding(parent, name);
    } else if (nameNode(parent) !== node) {
      const role = roleOf(node);
      const isHtmlTag = ts.isJsxOpeningLikeElement(parent) && /^[a-z]/.test(name);
      if (role === 'write') script.reassigned.add(name);
      if (!isHtmlTag && (parent as Node & { label?: Node }).label !== node) addSite(node, name, 'bare', role);
    } else if (parent.kind === SyntaxKind.PropertyAccessExpression) {
      addSite(node, name, 'member', roleOf(parent));
    } else if (parent.kind === SyntaxKind.ShorthandPropertyAssignment) {
      script.aliases.add(name);
      addSite(parent, name, 'shorthand', 'read');
    } else if (ts.isPropertyAssignment(parent)) {
      if (dottedName(assignedValue(parent.initializer))) script.aliases.add(name);
    } else if (BINDERS.has(parent.kind)) {
      visitBinding(parent, name);
    }
  }

  function visitBinding(binder: Node, name: string): void {
    let holder = binder.parent;
    let required: string | undefined;
    for (let inner = binder; TOP_LEVEL_WRAPPERS.has(holder.kind); inner = holder, holder = holder.parent) {
      if (ts.isVariableDeclaration(inner) && inner.initializer) {
        required = requiredModule(chainRoot(inner.initializer).parent);
      }
    }
    if (required) script.importedNames.set(name, { specifier: required, isRequired: true });
    bind(name, holder === source ? 1 : Infinity);
  }

  function visitCall(call: CallExpression): void {
    const [first] = call.arguments;
    const member =
      call.arguments.length > 1 && ts.isPropertyAccessExpression(call.expression)
        ? call.expression.name.text
        : '';
    if (member) script.calledWithSeveral.add(member);
    if (!first || !(ts.isStringLiteralLikeNode(first) || ts.isTemplateExpression(first) || call.arguments[1]))
      return;
    const callee = call.expression;
    const name = dottedName(ts.isCallExpression(callee) ? callee.expression : callee)?.join('.') ?? '';
    if (name === 'require' || MOCK_CALL.test(name)) addSpecifier(first);
    else if (call.arguments.length > 1 && TEST_CALL.test(name)) script.holdsTests = true;
  }

  function visitExportedValue(node: Node): void {
    const assignment = isAssignment(node);
    const value = ts.isExportAssignment(node) ? node.expression : assignment?.right;
    const target = assignment ? dottedName(assignment.left)?.join('.') : 'module.exports';
    const exported = target && /^(?:module\.exports|(?:module\.)?exports\.([^.]+))$/.exec(target);
    if (!value || !exported) return;
    const [, name = ''] = exported;
    const given = assignedValue(value);
    if (assignment) script.commonJsExports.set(name, nodeIndex(node));
    script.aliases.add(name);
    const parts = ts.isObjectLiteralExpression(given) ? given.properties : [given];
    for (const part of parts) {
      const local = plainName(ts.isPropertyAssignment(part) ? part.initializer : (nameNode(part) ?? part));
      if (local) exportedNames.add(local);
    }
  }

  source.imports.forEach(addSpecifier);
  source.forEachChild(visit);
  script.doc = fileDocumentation(source);
  script.referencedFiles = source.referencedFiles.map(({ fileName }) => posix.join(script.folder, fileName));
  script.declaresGlobals ||= !isModule(source) || source.libReferenceDirectives.length > 0;
  for (const [node, name] of variables) if (script.reassigned.has(name)) script.held.delete(node);
  for (const name of exportedNames) {
    const declared = script.table.byKey.get(name);
    for (const { symbol } of declared ? [declared, ...(declared.members?.values() ?? [])] : []) {
      symbol.exported = !symbol.name.startsWith('#');
    }
  }
  return script;
}
