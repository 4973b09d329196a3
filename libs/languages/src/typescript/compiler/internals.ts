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
const { RemoteSourceFile } = await load<{
  RemoteSourceFile: new (data: Uint8Array, decoder: object) => SourceFile;
}>('dist/api/node/node.js');

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const recentNames = Array.from({ length: 2 ** 14 }, () => '');

/** Nearly every string in a tree is a short name met before, and finding it again is faster than decoding it. */
function decode(bytes: Uint8Array): string {
  const { length } = bytes;
  if (length > 40) return utf8.decode(bytes);
  let hash = 0;
  for (let index = 0; index < length; index++) hash = (hash * 31 + bytes[index]!) | 0;
  const slot = hash & (recentNames.length - 1);
  const recent = recentNames[slot]!;
  let same = 0;
  while (same < length && bytes[same]! < 0x80 && bytes[same] === recent.charCodeAt(same)) same++;
  return same === length && recent.length === length ? recent : (recentNames[slot] = utf8.decode(bytes));
}

export const compilerExecutable = (): string => locator.default({ fs, module, path, url });

export const decodeSourceFile = (data: Uint8Array): SourceFile => new RemoteSourceFile(data, { decode });
