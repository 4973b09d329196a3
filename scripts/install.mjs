// Installs the locked dependencies unless they are already there. It may use nothing but Node itself.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const cwd = fileURLToPath(new URL('..', import.meta.url));
const npm = (command, stdio) => spawnSync(`npm ${command} --include=dev`, { cwd, stdio, shell: true }).status;

if (npm('ls --depth=0', 'ignore') !== 0) process.exit(npm('ci', ['ignore', 2, 2]) ?? 1);
