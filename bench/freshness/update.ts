import assert from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { REPO } from '../harness/instance';
import { millisecondsOf, percentile, run } from '../harness/measure';
import { CODEGRAPH_ENV } from '../peers/codegraph';
import type { Scenario } from './scenario';

/** From a one-file commit until `seismo index` returns, beside `codegraph sync`. */
export const update: Scenario = async ({ copy, instance, files, count, peer }) => {
  peer?.index(copy.path);
  await instance.update(copy.path);
  const edits = {
    'a line moved': (file: string) => {
      const absolute = path.join(copy.path, file);
      writeFileSync(absolute, `\n${readFileSync(absolute, 'utf8')}`);
      return copy.commit(file);
    },
    'an export added': (file: string, number: number) => copy.addFunction(file, `added${number}`),
  };

  const rows = [];
  for (const file of files) {
    for (const [Edit, edit] of Object.entries(edits)) {
      const [own, rival]: [number[], number[]] = [[], []];
      for (let number = 0; number < count; number++) {
        const commit = await edit(file, number);
        own.push(await millisecondsOf(() => instance.update(copy.path)));
        const { repositories } = await instance.ask<{ repositories: { lastCommitSha: string }[] }>(
          'search_code',
          { q: file, repo: REPO },
        );
        assert.equal(repositories[0]?.lastCommitSha, commit);
        if (peer)
          rival.push(await millisecondsOf(() => run(peer.command, ['sync', copy.path], CODEGRAPH_ENV)));
      }
      const median = (times: number[]) => `${(percentile(times, 0.5) / 1000).toFixed(2)} s`;
      rows.push({ File: file, Edit, Seismo: median(own), ...(peer && { codegraph: median(rival) }) });
    }
  }
  return rows;
};
