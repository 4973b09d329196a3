import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { producerPath, runProducer } from '../run-producer';
import type { TruthProducer } from '../truth';

export const csharpProducer: TruthProducer = {
  language: 'csharp',
  tool: 'Roslyn',
  extensions: ['.cs'],
  produce(checkout) {
    const artifacts = mkdtempSync(path.join(tmpdir(), 'seismo-roslyn-'));
    const build = ['--artifacts-path', artifacts, '--disable-build-servers'];
    try {
      return runProducer('dotnet', ['run', ...build, '--', path.resolve(checkout)], {
        cwd: producerPath('csharp'),
        env: { DOTNET_NOLOGO: '1', DOTNET_CLI_TELEMETRY_OPTOUT: '1' },
      });
    } finally {
      rmSync(artifacts, { recursive: true });
    }
  },
};
