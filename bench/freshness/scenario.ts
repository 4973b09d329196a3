import type { Stores } from '../harness/cluster';
import type { Copy } from '../harness/copy';
import type { Instance } from '../harness/instance';
import type { Codegraph } from '../peers/codegraph';

export interface Setting {
  stores: Stores;
  copy: Copy;
  instance: Instance;
  /** The files to edit. */
  files: string[];
  count: number;
  peer?: Codegraph;
}

/** Returns the rows of its table, and throws when what it checks does not hold. */
export type Scenario = (setting: Setting) => Promise<Record<string, string>[]>;
