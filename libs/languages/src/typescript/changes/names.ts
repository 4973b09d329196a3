import type { Script } from '../script';

/** Every name by which one of the repository's symbols can be reached. */
export class Names {
  private readonly counts = new Map([
    ['super', 1],
    ['default', 1],
  ]);

  has(name: string): boolean {
    return this.counts.has(name);
  }

  /** Returns the names that appeared or vanished. */
  replace(removed: readonly Script[], added: readonly Script[]): Set<string> {
    const differences = new Map<string, number>();
    const count = ({ table, aliases }: Script, step: number) => {
      for (const name of [...aliases, ...[...table.byKey.values()].map(({ symbol }) => symbol.name)]) {
        differences.set(name, (differences.get(name) ?? 0) + step);
      }
    };
    for (const script of removed) count(script, -1);
    for (const script of added) count(script, 1);

    const flipped = new Set<string>();
    for (const [name, difference] of differences) {
      const before = this.counts.get(name) ?? 0;
      if (before + difference > 0) this.counts.set(name, before + difference);
      else this.counts.delete(name);
      if (before > 0 !== this.has(name)) flipped.add(name);
    }
    return flipped;
  }
}
