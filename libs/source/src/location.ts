import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { invalidInput } from '@seismo/common/errors';

export type Location =
  | { kind: 'local'; address: string }
  | { kind: 'remote'; address: string; protocol: string; host: string; name: string };

const PROTOCOLS = ['https', 'http', 'ssh', 'git'];
const SCP_FORM = /^([\w.-]+@[\w.-]+|[\w-]+(?:\.[\w-]+)+):(?!\/\/)\/?(.+)$/;

/** Whether the text is meant as a URL rather than a path. */
export const looksLikeUrl = (text: string): boolean =>
  /^[a-z][\w+.-]+:[/:]/i.test(text) || SCP_FORM.test(text);

export function parseLocation(text: string): Location {
  if (text.startsWith('-')) throw invalidInput('A repository path or URL cannot start with a dash.');
  if (/\p{Cc}/u.test(text)) throw invalidInput('A repository path or URL cannot hold control characters.');
  if (path.isAbsolute(text)) return { kind: 'local', address: path.resolve(text) };

  const url = URL.parse(text.replace(SCP_FORM, 'ssh://$1/$2'));
  if (url?.protocol === 'file:' && !url.host)
    return { kind: 'local', address: path.resolve(fileURLToPath(url)) };
  const protocol = url?.protocol.slice(0, -1) ?? '';
  const name = url?.pathname.replace(/^\/+|(?:\.git)?\/*$/g, '');
  if (
    !url ||
    !name ||
    !PROTOCOLS.includes(protocol) ||
    !/^[\w[]/.test(url.hostname) ||
    url.search ||
    url.hash
  ) {
    throw invalidInput(
      'Not a git URL or an absolute path. Use a form such as https://github.com/OWNER/NAME.',
    );
  }
  if (url.password || (url.username && protocol !== 'ssh') || url.username.startsWith('-')) {
    throw invalidInput(
      'The URL holds credentials, which would be stored with it. Put them in SEISMO_GIT_CREDENTIALS instead.',
    );
  }
  // git gets the URL as it was checked, so that no quirk of its own parser can lead to another host.
  const address = SCP_FORM.test(text) ? text : url.href;
  return { kind: 'remote', address, protocol, host: url.host.toLowerCase(), name };
}

/** The rules of git-check-ref-format, and no leading dash. */
export function checkBranchName(branch: string): string {
  if (branch.startsWith('-')) throw invalidInput('A branch name cannot start with a dash.');
  if (/[\p{Cc} ~^:?*[\\]|\.\.|@\{|\/\/|^[/.]|\/\.|[/.]$|\.lock(?:\/|$)|^@?$/u.test(branch)) {
    throw invalidInput(`${JSON.stringify(branch)} is not a valid branch name.`);
  }
  return branch;
}
