import type { Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import type { Script } from './script';
import { nameNode, plainName } from './syntax';

/** One name in an `import` or `export { … }` statement. */
export interface Clause {
  name: string;
  /** The name that it is taken from; absent for a whole module. */
  original?: string;
}

export function specifierOf(statement: Node): string | undefined {
  if (!ts.isImportEqualsDeclaration(statement)) {
    return plainName((statement as Node & { moduleSpecifier?: Node }).moduleSpecifier);
  }
  const { moduleReference } = statement;
  return ts.isExternalModuleReference(moduleReference) ? plainName(moduleReference.expression) : undefined;
}

export function clausesOf(statement: Node): Clause[] {
  const clauses: Clause[] = [];
  const visit = (part: Node): void => {
    if (ts.isImportAttributes(part)) return;
    const name = plainName(nameNode(part));
    if (name !== undefined && (ts.isImportSpecifier(part) || ts.isExportSpecifier(part))) {
      clauses.push({ name, original: plainName(part.propertyName) ?? name });
      return;
    }
    if (name) clauses.push({ name, original: ts.isImportClause(part) ? 'default' : undefined });
    if (!ts.isImportEqualsDeclaration(part)) part.forEachChild(visit);
  };
  visit(statement);
  return clauses;
}

/** Records an `import` or `export { … }` statement. `exportedNames` gets the file's own names that it exports. */
export function scanModuleStatement(statement: Node, script: Script, exportedNames: Set<string>): void {
  const specifier = specifierOf(statement) ?? '';
  for (const { name, original } of clausesOf(statement)) {
    if (ts.isExportDeclaration(statement)) {
      script.aliases.add(name);
      if (!specifier) exportedNames.add(original ?? name);
      continue;
    }
    script.importedNames.set(name, { specifier, exported: original });
    script.bindings.set(
      name,
      (script.bindings.get(name) ?? 0) + (ts.isSourceFile(statement.parent) ? 1 : Infinity),
    );
    const use = script.specifiers.get(specifier);
    if (use && original === undefined) use.onlyNames = false;
  }
}
