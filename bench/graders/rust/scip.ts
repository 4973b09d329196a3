import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import protobuf from 'protobufjs';

/** The fields of SCIP that grading reads, under their numbers in its schema. */
const SCHEMA = `
  syntax = "proto3";
  message Index { repeated Document documents = 2; }
  message Document { string path = 1; repeated Occurrence occurrences = 2; }
  message Occurrence { repeated int32 range = 1; string symbol = 2; int32 roles = 3; repeated int32 extent = 7; }`;

export const DEFINITION_ROLE = 1;

export interface Occurrence {
  /** Line and UTF-8 column of the start, then of the end; the end's line is left out when it is the same. */
  range: number[];
  symbol: string;
  roles: number;
  /** The range of a definition's whole item. */
  extent: number[];
}

export interface Document {
  path: string;
  occurrences: Occurrence[];
}

/** `true` takes the place of `cargo check`, so no build script or procedural macro is compiled or run. */
const CONFIG = { cargo: { features: 'all', buildScripts: { overrideCommand: ['true'] } } };

export function indexWithRustAnalyzer(checkout: string): Document[] {
  const folder = mkdtempSync(path.join(tmpdir(), 'seismo-scip-'));
  try {
    const [config, output] = [path.join(folder, 'config.json'), path.join(folder, 'index.scip')];
    writeFileSync(config, JSON.stringify(CONFIG));
    execFileSync('rust-analyzer', ['scip', checkout, '--config-path', config, '--output', output], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const index = protobuf.parse(SCHEMA).root.lookupType('Index').decode(readFileSync(output));
    return (index as unknown as { documents: Document[] }).documents;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
