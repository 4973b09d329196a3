import { posix } from 'node:path';
import { foldersUpFrom } from './typescript/files';

/** A file's folder and each one above it, ending with the root, `.`. */
export const foldersAbove = (path: string): string[] => [...foldersUpFrom(posix.dirname(path))];
