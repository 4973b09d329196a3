import fs from 'node:fs';
import module from 'node:module';
import path from 'node:path';
import url from 'node:url';
import type { SourceFile } from 'typescript-native/ast';

// The package's own client can neither send a request ahead nor give up on one, so we speak its protocol
// ourselves. That takes two of its files that it does not export, which is why its version is pinned.
const manifest = url.pathToFileURL(
  module.createRequire(import.meta.url).resolve('typescript-native/package.json'),
);
const load = async <T>(file: string) => (await import(new URL(file, manifest).href)) as T;

const locator = await load<{ default(host: object): string }>('lib/getExePath.js');
const decoder = await load<{ decodeNode(data: Uint8Array): SourceFile }>('dist/api/node/node.js');

export const compilerExecutable = (): string => locator.default({ fs, module, path, url });

export const decodeSourceFile = (data: Uint8Array): SourceFile => decoder.decodeNode(data);
