/**
 * A file's IMPORTS edges again, as one short text on its node. A traversal needs them for every file that it
 * reaches, and one more hop takes ten times as long. Each is the end of the target's id and a letter for its relations.
 */
const RELATIONS = ['extends', 'implements', 'imports', 'injects', 'uses', 'dispatches'];
const ID_LENGTH = 11;
const NO_RELATIONS = 'A'.charCodeAt(0);

/** A set of relations, one bit each. */
export type Relations = number;

export const relationsNamed = (names: readonly string[]): Relations =>
  names.reduce((bits, name) => bits | (1 << RELATIONS.indexOf(name)), 0);

export const namesOfRelations = (bits: Relations): string[] =>
  RELATIONS.filter((_, index) => bits & (1 << index));

export const shortId = (id: string): string => id.slice(-ID_LENGTH);

export const dependencyList = (edges: readonly { to: { id: string }; relations?: string[] }[]): string =>
  edges
    .map(
      ({ to, relations = [] }) =>
        shortId(to.id) + String.fromCharCode(NO_RELATIONS + relationsNamed(relations)),
    )
    .join('');

/** The relations of each listed edge whose target is wanted. */
export function edgesIn(list: string, isWanted: (shortId: string) => boolean): Relations[] {
  const edges: Relations[] = [];
  for (let at = 0; at < list.length; at += ID_LENGTH + 1) {
    if (isWanted(list.slice(at, at + ID_LENGTH))) edges.push(list.charCodeAt(at + ID_LENGTH) - NO_RELATIONS);
  }
  return edges;
}
