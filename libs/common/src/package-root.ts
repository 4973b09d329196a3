import { createRequire } from 'node:module';
import path from 'node:path';

/** The installed package's folder, the same from source files and from the bundle. */
export const packageRoot = path.dirname(createRequire(import.meta.url).resolve('seismo/package.json'));
