import { SyntaxKind, type CallExpression, type Node, type SourceFile } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { declarationAt } from './declarations';
import { roleOf, type Site } from './sites';
import { scopeInside, SymbolTable, type Scope } from './symbol-table';
import {
  assignedValue,
  chainRoot,
  dottedName,
  isAssignment,
  nameNode,
  plainName,
  requiredModule,
} from './syntax';

/** What one file says on its own, before any name is bound. */
export interface Script {
  path: string;
  source: SourceFile;
  table: SymbolTable;
  sites: Site[];
  /** Each module that it names, with the node that first does. */
  specifiers: Map<string, Node>;
  /** The module that each imported name comes from. */
  importedNames: Map<string, string>;
  /** How often each name is declared; `Infinity` if ever below the top level. */
  bindings: Map<string, number>;
  reassigned: Set<string>;
  /** Names by which other code may reach a symbol of another name. */
  aliases: Set<string>;
  /** What is assigned to `module.exports`, under the empty name, and to each of its members. */
  commonJsExports: Map<string, Node>;
  holdsTests: boolean;
}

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

export function scanScript(path: string, source: SourceFile): Script {
  const script: Script = {
    path,
    source,
    table: new SymbolTable(path, source),
    sites: [],
    specifiers: new Map(),
    importedNames: new Map(),
    bindings: new Map(),
    reassigned: new Set(),
    aliases: new Set(),
    commonJsExports: new Map(),
    holdsTests: false,
  };
  const exportedNames = new Set<string>();
  let scope: Scope = { prefix: '', inFunction: false };

  const addSite = (node: Node, name: string, form: Site['form'], role: Site['role']) =>
    script.sites.push({ node, name, form, role, from: scope.owner });
  const addSpecifier = (node: Node | undefined) => {
    if (node && ts.isStringLiteralLikeNode(node) && !script.specifiers.has(node.text)) {
      script.specifiers.set(node.text, node);
    }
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
        return visitImportOrExport(node);
      case SyntaxKind.CallExpression:
        visitCall(node as CallExpression);
        break;
      case SyntaxKind.BinaryExpression:
      case SyntaxKind.ExportAssignment:
        visitExportedValue(node);
        break;
    }

    const outer = scope;
    const declaration = declarationAt(node, scope, script.table);
    if (declaration) scope = scopeInside(script.table.add(declaration, scope), scope);
    if (ts.isModuleDeclaration(node)) {
      const name = node.name.text;
      if (ts.isStringLiteral(node.name)) scope = { ...scope, ambientModule: name };
      else if (name !== 'global') scope = { ...scope, prefix: `${scope.prefix}${name}.` };
    } else if (
      !scope.inFunction &&
      (node.kind === SyntaxKind.Block || node.kind === SyntaxKind.ArrowFunction)
    ) {
      scope = { ...scope, inFunction: true };
    }
    node.forEachChild(visit);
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
    if (required) script.importedNames.set(name, required);
    bind(name, holder === source ? 1 : Infinity);
  }

  function visitImportOrExport(node: Node): void {
    const specifier = ts.isImportEqualsDeclaration(node)
      ? ts.isExternalModuleReference(node.moduleReference) && node.moduleReference.expression
      : (node as Node & { moduleSpecifier?: Node }).moduleSpecifier;
    const module = (specifier && plainName(specifier)) || '';
    const visitClause = (part: Node): void => {
      const name = ts.isImportAttributes(part) ? undefined : plainName(nameNode(part));
      if (name && ts.isExportDeclaration(node)) {
        script.aliases.add(name);
        if (!module && ts.isExportSpecifier(part)) exportedNames.add(plainName(part.propertyName) ?? name);
      } else if (name) {
        script.importedNames.set(name, module);
        bind(name, node.parent === source ? 1 : Infinity);
      }
      if (!ts.isImportAttributes(part)) part.forEachChild(visitClause);
    };
    if (specifier) addSpecifier(specifier);
    visitClause(node);
  }

  function visitCall(call: CallExpression): void {
    const [first] = call.arguments;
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
    if (assignment) script.commonJsExports.set(name, node);
    script.aliases.add(name);
    const parts = ts.isObjectLiteralExpression(given) ? given.properties : [given];
    for (const part of parts) {
      const local = plainName(ts.isPropertyAssignment(part) ? part.initializer : (nameNode(part) ?? part));
      if (local) exportedNames.add(local);
    }
  }

  source.imports.forEach(addSpecifier);
  source.forEachChild(visit);
  for (const name of exportedNames) {
    const declared = script.table.byKey.get(name);
    for (const { symbol } of declared ? [declared, ...(declared.members?.values() ?? [])] : []) {
      symbol.exported = !symbol.name.startsWith('#');
    }
  }
  return script;
}
