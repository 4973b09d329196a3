import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Scenario } from './scenario';

const SAMPLES = 5;

/** The data folder's size over many updates that leave the repository's own size alone. */
export const disk: Scenario = async ({ copy, instance, files, count }) => {
  const row: Record<string, string> = {};
  for (let number = 0; number <= count; number++) {
    await instance.update(copy.path);
    if (number % Math.ceil(count / SAMPLES) === 0) {
      const entries = readdirSync(instance.home, { recursive: true, encoding: 'utf8' });
      const bytes = entries.map(
        (name) => statSync(path.join(instance.home, name), { throwIfNoEntry: false })?.size ?? 0,
      );
      row[`After ${number}`] = `${(bytes.reduce((sum, size) => sum + size, 0) / 2 ** 20).toFixed(1)} MB`;
    }
    const file = files[number % files.length] ?? '';
    const absolute = path.join(copy.path, file);
    writeFileSync(
      absolute,
      '\n'.repeat(1 + (number % 7)) + readFileSync(absolute, 'utf8').trim() + '\n'.repeat(number),
    );
    await copy.commit(file);
  }
  return [row];
};
