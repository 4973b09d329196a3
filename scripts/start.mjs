// Indexes one repository in the local service, and says how to connect an agent.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const command = fileURLToPath(new URL('../dist/seismo.js', import.meta.url));
// npm moves to the package's folder, but a relative path is meant from where it was typed.
const cwd = process.env.INIT_CWD;

function seismo(...args) {
  try {
    return execFileSync(process.execPath, [command, ...args], {
      cwd,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    }).trim();
  } catch (error) {
    process.exit(error.status ?? 1);
  }
}

const target = process.argv.slice(2);
console.log(seismo('index', ...(target.length > 0 ? target : [root])));
const { url } = JSON.parse(seismo('status', '--json'));
const key = seismo('key', 'create', '--scopes', 'knowledge:read', '--name', 'npm start');
console.log(`
Seismo is running at ${url}
Key: ${key}

Connect Claude Code, or give another MCP client the same URL and header:
  claude mcp add --transport http seismo ${url}/mcp --header "Authorization: Bearer ${key}"

Ask from this folder:  node dist/seismo.js search "some words"
Stop the service:      node dist/seismo.js stop`);
