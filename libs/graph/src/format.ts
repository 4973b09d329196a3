import { SeismoError } from '@seismo/common/errors';
import { digestOf } from '@seismo/common/ids';
import type { GraphStore } from './graph-store';
import { Records } from './records';
import { FORMAT_VERSION } from './schema';

const FORMAT_ID = 'format';

/** Lays out a new store and brings an older one up to date. Newer data is refused before anything is written. */
export async function prepareStore(graph: GraphStore): Promise<void> {
  const records = new Records(graph);
  const stored = (await graph.isLaidOut()) ? await records.get('Format', FORMAT_ID) : undefined;
  if (stored && stored.version > FORMAT_VERSION) {
    throw new SeismoError(
      500,
      'NEWER_FORMAT',
      `The stored data has format ${stored.version}, and this release reads up to ${FORMAT_VERSION}. Upgrade Seismo.`,
    );
  }
  const statements = graph.layout();
  const current = { version: FORMAT_VERSION, layout: digestOf(statements) };
  if (stored?.layout === current.layout) return;
  await graph.define(statements);
  if (stored) await records.update('Format', FORMAT_ID, current);
  else await records.ensure('Format', { id: FORMAT_ID, ...current });
}
