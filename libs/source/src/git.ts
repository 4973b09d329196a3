import { spawn } from 'node:child_process';
import { devNull } from 'node:os';
import { buffer, text } from 'node:stream/consumers';
import { SeismoError } from '@seismo/common/errors';

const TIME_LIMIT_MS = 30 * 60_000;
const PASSED_ON =
  /^(?:PATH|HOME|SYSTEMROOT|TMPDIR|SSH_AUTH_SOCK|GIT_SSH_COMMAND|GIT_SSL_CA\w+|SSL_CERT_\w+|\w+_PROXY)$/i;

const SETTINGS = {
  'core.fsmonitor': 'false',
  'core.hooksPath': devNull,
  'gc.autoDetach': 'false',
  'http.followRedirects': 'false',
  'http.lowSpeedLimit': '1000',
  'http.lowSpeedTime': '60',
};

export interface GitOptions {
  cwd?: string;
  input?: string;
  /** The one transport that this call may use. Without it, git reaches nothing. */
  protocol?: string;
  authorization?: string;
}

/** Runs git with none of the machine's configuration, no prompts and no hooks. */
export async function git(
  args: string[],
  { cwd, input, protocol = 'none', authorization }: GitOptions = {},
): Promise<Buffer> {
  const settings = Object.entries(SETTINGS).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const child = spawn('git', [...settings, '-c', 'safe.directory=*', ...(cwd ? ['-C', cwd] : []), ...args], {
    timeout: TIME_LIMIT_MS,
    env: {
      GIT_SSH_COMMAND: 'ssh -o BatchMode=yes',
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name))),
      GIT_ALLOW_PROTOCOL: protocol,
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_SYSTEM: devNull,
      GIT_LITERAL_PATHSPECS: '1',
      GIT_NO_REPLACE_OBJECTS: '1',
      GIT_OPTIONAL_LOCKS: '0',
      GIT_TERMINAL_PROMPT: '0',
      LC_ALL: 'C',
      // Through the environment, so that it shows in no URL, process list or stored file.
      ...(authorization && {
        GIT_CONFIG_COUNT: '1',
        GIT_CONFIG_KEY_0: 'http.extraHeader',
        GIT_CONFIG_VALUE_0: `Authorization: ${authorization}`,
      }),
    },
  });
  // A git that exits early closes the pipe; its exit code tells why.
  child.stdin.on('error', () => {}).end(input);
  const exit = new Promise<number | null>((resolve, reject) => {
    child.on('close', resolve);
    child.on('error', (error) => reject(new Error(`git could not be run (${error.message}). Install git.`)));
  });
  const [code, output, errors] = await Promise.all([exit, buffer(child.stdout), text(child.stderr)]);
  if (code === 0) return output;
  const reason = /^(?:fatal|error): (.*)/m.exec(errors)?.[1] ?? (errors.trim() || `exit code ${code}`);
  throw new SeismoError(422, 'GIT_FAILED', `git ${args[0]} failed: ${reason}`);
}

export const gitLine = async (args: string[], options?: GitOptions): Promise<string> =>
  (await git(args, options)).toString().replace(/\n$/, '');

/** The line that git prints, or undefined when it says no. */
export const askGit = (args: string[], options?: GitOptions): Promise<string | undefined> =>
  gitLine(args, options).catch((error: unknown) => {
    if (error instanceof SeismoError) return undefined;
    throw error;
  });
