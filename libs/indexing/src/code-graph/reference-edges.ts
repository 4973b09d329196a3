import { compareText, groupBy } from '@seismo/common/collections';
import type { FileAnalysis, Reference, ReferenceType } from '@seismo/facts/analysis';
import type { GraphEdge } from '@seismo/graph/schema';
import type { NodeBuilder } from './node-builder';

/** How one file depends on another, beyond importing it. */
const RELATIONS: Partial<Record<ReferenceType, string>> = {
  INJECTS: 'injects',
  EXTENDS: 'extends',
  IMPLEMENTS: 'implements',
};

const distinct = <T>(values: T[]): T[] => (values.length > 1 ? [...new Set(values)] : values);

/** One edge for all the sites of one type that reach one target. */
export function referenceEdges(references: readonly Reference[], builder: NodeBuilder): GraphEdge[] {
  const groups = groupBy(references, ({ type, to }) => `${type} ${to.path}\0${to.key}`);
  return [...groups.values()].map((sites) => {
    const [{ type, to, via }] = sites;
    const edge: GraphEdge = { type, to: builder.ref('Symbol', to.path, to.key), via };
    if (type === 'CALLS' || type === 'USES')
      edge.lines = distinct(sites.map(({ line }) => line)).sort((a, b) => a - b);
    if (type === 'USES') edge.access = distinct(sites.map(({ access }) => access ?? 'read')).sort();
    return edge;
  });
}

/** A file depends on what it imports, and on every file whose symbols it uses, through a barrel or a value too. */
export function dependencies({ path, imports }: FileAnalysis, references: readonly Reference[]) {
  const relations = new Map<string, Set<string>>();
  const imported = new Set(imports.filter(({ via }) => via === 'import').map((file) => file.path));
  const on = (target: string) => {
    const known = relations.get(target) ?? new Set([imported.has(target) ? 'imports' : 'uses']);
    relations.set(target, known);
    return known;
  };
  for (const file of imports) on(file.path);
  for (const { type, to } of references) {
    const [known, relation] = [on(to.path), RELATIONS[type]];
    if (relation) known.add(relation);
  }
  relations.delete(path);
  const called = new Set(references.filter(({ type }) => type === 'CALLS').map(({ to }) => to.path));
  return [...relations]
    .sort(([a], [b]) => compareText(a, b))
    .map(([target, names]) => ({
      target,
      via: imported.has(target) ? 'import' : 'use',
      relations: [...names].sort(),
      calls: called.has(target),
    }));
}
