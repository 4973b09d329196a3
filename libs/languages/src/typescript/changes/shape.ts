import { createHash } from 'node:crypto';
import { SyntaxKind, type Node, type SourceFile } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { scriptLanguage } from '../files';
import { clausesOf, specifierOf } from '../module-statements';
import type { Script } from '../script';
import { hasModifier, isModule, nameNode, nodeIndex, plainName } from '../syntax';

/** Stands for every export of a module. */
export const EVERY_EXPORT = '*';
/** Stands for whatever a file shows to files that do not import it. */
export const GLOBAL = '<global>';
export const EXPORTED = 'export ';

/** A top-level statement, or one name of an import or export, as far as other files can depend on it. */
export interface Part {
  /** What it declares: top-level names, exports behind `EXPORTED`, or `GLOBAL`. */
  defines: string[];
  /** The top-level names that it uses. */
  mentions: string[];
  /** What it takes from other modules: one export, or all. */
  takes: { specifier: string; name?: string }[];
  /** Set for `export * from`, which passes each export on under its own name. */
  forwards?: true;
  fingerprint: string;
}

const TRIVIA = /\/\*[^]*?\*\/|\/\/.*|\s+/g;
const ALL = EXPORTED + EVERY_EXPORT;
const digest = (text: string) => createHash('sha1').update(text).digest('base64');

/** Everything in a file that can change what a name in another file means. */
export function shapeOf(script: Script, source: SourceFile): Part[] {
  // In JavaScript, comments and assignments anywhere declare types and exports.
  if (scriptLanguage(script.path) === 'javascript' || script.warning) {
    const takes = [...script.specifiers.keys()].map((specifier) => ({ specifier }));
    const defines = script.declaresGlobals ? [ALL, GLOBAL] : [ALL];
    return [{ defines, mentions: [], takes, fingerprint: digest(source.text) }];
  }
  const libraries = source.libReferenceDirectives.map(({ fileName }) => fileName);
  const parts: Part[] = [
    { defines: [ALL], mentions: [], takes: [], fingerprint: `module ${isModule(source)}` },
    { defines: [GLOBAL], mentions: [], takes: [], fingerprint: `libraries ${libraries.join()}` },
  ];
  for (const statement of source.statements) {
    if (ts.isImportDeclaration(statement) || ts.isExportDeclaration(statement))
      parts.push(...clauseParts(statement));
    else parts.push(statementPart(statement, script, source));
  }
  // Without `export {}`, a declaration file exports every name, marked or not.
  if (source.isDeclarationFile) for (const part of parts) part.defines.push(ALL);
  return parts;
}

function clauseParts(statement: Node): Part[] {
  const specifier = specifierOf(statement);
  const isExport = ts.isExportDeclaration(statement);
  if (isExport && specifier && !statement.exportClause) {
    return [{ defines: [ALL], mentions: [], takes: [{ specifier }], forwards: true, fingerprint: specifier }];
  }
  return clausesOf(statement).map(({ name, original }) => ({
    defines: [isExport ? EXPORTED + name : name],
    mentions: specifier === undefined ? [original ?? name] : [],
    takes: specifier === undefined ? [] : [{ specifier, name: original }],
    fingerprint: `${name} ${original} ${specifier}`,
  }));
}

function statementPart(statement: Node, script: Script, source: SourceFile): Part {
  const mentions = new Set<string>();
  const takes: Part['takes'] = [];
  const pieces: unknown[] = [];
  const isDeclaration = ts.isExportAssignment(statement) || declaredNames(statement).length > 0;
  const gap = (start: number, end: number) =>
    start < end && pieces.push(source.text.slice(start, end).replace(TRIVIA, ''));

  const visit = (node: Node): void => {
    pieces.push(
      node.kind,
      script.table.byNode.get(nodeIndex(node))?.symbol.key,
      script.held.has(nodeIndex(node)),
    );
    const text = (node as Node & { text?: string }).text;
    if (text !== undefined) {
      const isName = ts.isIdentifier(node);
      if (isName && script.bindings.has(text)) mentions.add(text);
      if (!isName && script.specifiers.has(text)) takes.push({ specifier: text });
      pieces.push(text, isName && script.reassigned.has(text));
      return;
    }
    const hidden = hiddenBody(node, isDeclaration);
    let at = node.pos;
    node.forEachChild((child) => {
      gap(at, child.pos);
      if (child !== hidden) visit(child);
      at = child.end;
    });
    gap(at, node.end);
  };
  visit(statement);

  // Any other statement can add members to the names that it uses, or narrow their types.
  const defines = isDeclaration ? declaredNames(statement) : [...mentions];
  if (hasModifier(statement, SyntaxKind.DefaultKeyword)) defines.push(`${EXPORTED}default`);
  else if (hasModifier(statement, SyntaxKind.ExportKeyword))
    defines.push(...defines.map((name) => EXPORTED + name));
  if (ts.isExportAssignment(statement)) defines.push(statement.isExportEquals ? ALL : `${EXPORTED}default`);
  if (!isModule(source) ? defines.length > 0 : isAugmentation(statement)) defines.push(GLOBAL);
  return { defines, mentions: [...mentions], takes, fingerprint: digest(JSON.stringify(pieces)) };
}

const isAugmentation = (statement: Node) =>
  ts.isNamespaceExportDeclaration(statement) ||
  (ts.isModuleDeclaration(statement) &&
    (ts.isStringLiteral(statement.name) || statement.name.text === 'global'));

function declaredNames(node: Node): string[] {
  if (ts.isVariableStatement(node)) return [...node.declarationList.declarations].flatMap(declaredNames);
  const name = nameNode(node);
  if (name && (ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name))) {
    return [...name.elements].flatMap(declaredNames);
  }
  const text = plainName(name) ?? (hasModifier(node, SyntaxKind.DefaultKeyword) ? 'default' : undefined);
  return text === undefined ? [] : [text];
}

/** A function's body, if no type outside it is inferred from it. */
function hiddenBody(node: Node, inDeclaration: boolean): Node | undefined {
  if (!ts.isFunctionLikeDeclaration(node)) return undefined;
  const { body, type } = node as Node & { body?: Node; type?: Node };
  if (!body || type) return body;
  if (ts.isConstructorDeclaration(node)) return infersProperties(node.parent) ? undefined : body;
  // A callback of a bare statement, such as a test, gives its type to nothing that has a name.
  if (!inDeclaration && ts.isCallExpression(node.parent) && ts.isExpressionStatement(node.parent.parent))
    return body;
  // A function expression that only throws returns `never`, so its body always counts.
  const isDeclared = ts.isFunctionDeclaration(node) || ts.isClassLikeDeclaration(node.parent);
  return isDeclared && !givesValue(body) ? body : undefined;
}

const infersProperties = (owner: Node): boolean =>
  ts.isClassLikeDeclaration(owner) &&
  [...owner.members].some(
    (member) => ts.isPropertyDeclaration(member) && !member.type && !member.initializer,
  );

function givesValue(node: Node): boolean {
  if (ts.isYieldExpression(node) || (ts.isReturnStatement(node) && node.expression)) return true;
  return !ts.isFunctionLikeDeclaration(node) && Boolean(node.forEachChild(givesValue));
}
