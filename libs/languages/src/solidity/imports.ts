import type { DeclarationId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { writtenType } from './types';

/** The hidden type in a library that holds its functions as `using` attaches them. */
const ATTACHED = 'using for';

/** Whatever a file imports, its own importers get too. */
export function readImport(b: FactsBuilder, node: SyntaxNode): void {
  const from = node.field('source')?.text.slice(1, -1) ?? '';
  if (!node.field('import_name')) {
    const as = node.field('alias')?.text;
    b.import(node, { from, path: [], as, wildcard: as ? undefined : true, exported: true });
    return;
  }
  for (const [index, name] of node.children.entries()) {
    if (name.fieldName !== 'import_name') continue;
    const next = node.children[index + 1];
    b.import(name, {
      from,
      path: [name.text],
      as: (next?.fieldName === 'alias' ? next : name).text,
      exported: true,
    });
  }
}

export function readUsing(b: FactsBuilder, node: SyntaxNode): void {
  const library = node.child('type_alias')?.children;
  const target = writtenType(b, node.child('type_name'));
  if (library && !node.hasToken('global')) {
    b.path(library, 'type');
    b.import(node, { path: [...library.map(({ text }) => text), ATTACHED], wildcard: true });
    return;
  }
  const attached = library && b.member(b.path(library, 'type'), ATTACHED, 'type');
  const functions = node.childrenOf('using_alias').map(({ children: [path] }) => ({
    name: path?.children.at(-1)?.text ?? '',
    values: [b.path(path?.children ?? [], 'reference')],
  }));
  b.extension('', (scope) => {
    scope.target = target;
    if (attached !== undefined) scope.bases = [{ type: attached, relation: 'embedded' }];
    for (const each of functions) b.declare(node, { ...each, kind: 'property', hidden: true });
  });
}

/** Gives each of a library's functions a second form, whose first parameter is its receiver. */
export function declareAttached(b: FactsBuilder, library: SyntaxNode): void {
  const functions = library.field('body')?.childrenOf('function_definition') ?? [];
  const ids = functions.flatMap((node): DeclarationId | [] => b.declarationAt(node) ?? []);
  b.declare(library, { name: ATTACHED, kind: 'class', hidden: true }, () => {
    for (const standsFor of ids) {
      const { symbol, type, parameters: [first, ...parameters] = [] } = b.facts.declarations[standsFor]!;
      if (!first) continue;
      b.declare(library, {
        name: symbol.name,
        kind: 'method',
        hidden: true,
        standsFor,
        receiver: first.type,
        parameters,
        type,
      });
    }
  });
}
