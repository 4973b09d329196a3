import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { batchesOf } from '@seismo/common/collections';
import { SeismoError } from '@seismo/common/errors';
import { git } from './git';
import type { Revision } from './revisions';

export interface TreeEntry {
  path: string;
  /** `absent` is a file whose content a partial clone does not hold. */
  kind: 'file' | 'absent' | 'symlink' | 'submodule';
  blob: string;
  bytes: number;
}

const KINDS: Record<string, TreeEntry['kind']> = { '120000': 'symlink', '160000': 'submodule' };
const BLOBS_PER_CALL = 4000;

export async function listTree({ folder, commit }: Revision): Promise<TreeEntry[]> {
  const listing = await git(['ls-tree', '-r', '-l', '-z', '--full-tree', commit], { cwd: folder });
  return listing
    .toString()
    .split('\0')
    .filter(Boolean)
    .map((record) => {
      const tab = record.indexOf('\t');
      const [mode = '', , blob = '', bytes] = record.slice(0, tab).split(/ +/);
      const kind = KINDS[mode] ?? (bytes === 'BAD' ? 'absent' : 'file');
      return { path: record.slice(tab + 1), kind, blob, bytes: Number(bytes) || 0 };
    });
}

/** The text of each blob, as a clean file would have it: no byte-order mark, and `\n` line ends. */
export async function readTexts({ folder }: Revision, blobs: Iterable<string>): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const batch of batchesOf([...new Set(blobs)], BLOBS_PER_CALL)) {
    const output = await git(['cat-file', '--batch', '--buffer'], {
      cwd: folder,
      input: `${batch.join('\n')}\n`,
    });
    let offset = 0;
    for (const blob of batch) {
      const start = output.indexOf('\n', offset) + 1;
      const bytes = Number(output.toString('latin1', offset, start - 1).split(' ')[2]);
      if (Number.isNaN(bytes)) {
        throw new SeismoError(422, 'GIT_FAILED', `The object ${blob} is missing. Index a complete clone.`);
      }
      texts.set(blob, legacyHookDecode(output.subarray(start, start + bytes)).replace(/\r\n?/g, '\n'));
      offset = start + bytes + 1;
    }
  }
  return texts;
}
