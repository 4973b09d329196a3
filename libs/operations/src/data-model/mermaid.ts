import { groupBy } from '@seismo/common/collections';
import { qualifiedName } from '@seismo/data-model/names';
import type { TableAnswer } from './answer-schema';

/** Mermaid takes few characters in a column's name or type, and no digit or key word at the start. */
const word = (text: string): string =>
  text.replace(/[^\p{L}\w()[\]-]+/gu, '_').replace(/^(?![\p{L}_])|^(?=[pfu]k\b)/iu, '_');
const quoted = (text: string): string => `"${text.replace(/["%\\\p{Cc}]/gu, '_')}"`;

export function mermaidOf(tables: readonly TableAnswer[]): string {
  const byName = groupBy(tables, qualifiedName);
  const entity = (name: string, from: TableAnswer): string => {
    const place =
      (byName.get(name)?.length ?? 0) > 1 && [from.service, from.connection].filter(Boolean).join(' ');
    return quoted(place ? `${name} (${place})` : name);
  };
  const lines = tables.flatMap((table) => {
    const { columns = [], relations = [] } = table;
    const own = entity(qualifiedName(table), table);
    const foreign = new Set(relations.flatMap((each) => each.columns));
    const attributes = columns.map(({ name, type, primaryKey, unique }) => {
      const keys = [primaryKey && 'PK', foreign.has(name) && 'FK', unique && 'UK'].filter(Boolean).join(', ');
      return `  ${word(type || 'unknown')} ${word(name)} ${keys}`.trimEnd();
    });
    const links = relations.map(({ kind, columns: names, targetTable, targetSchema }) => {
      const optional = columns.some(({ name, nullable }) => nullable && names.includes(name));
      const ends = `${kind === 'one-to-one' ? '|o' : '}o'}--${kind === 'many-to-many' ? 'o{' : optional ? 'o|' : '||'}`;
      return `${own} ${ends} ${entity(qualifiedName({ name: targetTable, schema: targetSchema }), table)} : ${quoted(names.join(', '))}`;
    });
    return [...(attributes.length > 0 ? [`${own} {`, ...attributes, '}'] : [own]), ...links];
  });
  return ['erDiagram', ...lines.map((line) => `  ${line}`)].join('\n');
}
