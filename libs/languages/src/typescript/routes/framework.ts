import type { Asking } from '../compiler/asking';
import type { Project } from '../project';
import type { Script } from '../script';
import type { RouteFile } from './route-file';

export interface Framework {
  /** The packages that provide it. */
  packages: readonly string[];
  /** Whether a file may say something of its routes. `isUsed` when any file imports one of its packages. */
  concerns(script: Script, isUsed: boolean, project: Project): boolean;
  /** Whether its routes depend on manifests or on which files exist. */
  readsLayout?: true;
  read(file: RouteFile): Asking<void>;
}

export const importsAny = ({ specifiers }: Script, packages: readonly string[]): boolean =>
  packages.some((name) => specifiers.has(name));
