import { posix } from 'node:path';
import type { DeclarationId, ExprId } from '@seismo/facts/expression';
import type { FileFacts } from '@seismo/facts/file-facts';
import type { ImplicitImport } from '@seismo/facts/language';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import type { ExpressionReader } from './expressions';
import { lastName, stringValue } from './strings';

/*
 * pytest passes each test the fixtures that its parameters name. A fixture is declared a second time under a
 * name that no code can spell, which the module itself and every `conftest.py` above it put in sight.
 */

export const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_test)\.py$/;

const bindingName = (fixture: string) => `fixture ${fixture}`;

/** The name that tests know the function by, if it is a fixture. */
export function fixtureName(name: string, decorators: readonly SyntaxNode[]): string | undefined {
  const decorator = decorators.find((node) => lastName(node.field('function') ?? node) === 'fixture');
  const renamed = decorator?.field('arguments')?.children.find((arg) => arg.field('name')?.text === 'name');
  return decorator && (stringValue(renamed?.field('value')) ?? name);
}

export function declareFixture(node: SyntaxNode, name: string, id: DeclarationId, b: FactsBuilder): void {
  const { type, values } = b.facts.declarations[id]!;
  b.declare(node, { name: bindingName(name), kind: 'function', hidden: true, standsFor: id, type, values });
  if (b.scope === 0) b.note('fixtures', name);
}

/** Uses the fixture that a parameter names, and gives what it returns or yields. */
export function requestFixture(name: string, parameter: SyntaxNode, reader: ExpressionReader): ExprId {
  const { b } = reader;
  b.name({ text: bindingName(name), line: parameter.line });
  return reader.through(b.call(b.name(bindingName(name))), '__next__');
}

/** For each file, the fixtures of the `conftest.py` files above it, the nearest last. */
export function sharedFixtures(
  files: readonly FileFacts[],
  moduleOf: (file: FileFacts) => readonly string[],
): (file: FileFacts) => ImplicitImport[] {
  const conftests = files
    .filter(({ path, notes }) => notes?.fixtures && posix.basename(path) === 'conftest.py')
    .sort((a, b) => a.path.length - b.path.length)
    .map((file) => ({
      folder: file.path.slice(0, -'conftest.py'.length),
      imports: file
        .notes!.fixtures!.map(bindingName)
        .map((as): ImplicitImport => ({ as, target: { kind: 'absolute', path: [...moduleOf(file), as] } })),
    }));
  return ({ path }) => conftests.flatMap(({ folder, imports }) => (path.startsWith(folder) ? imports : []));
}
