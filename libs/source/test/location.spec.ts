import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { checkBranchName, parseLocation } from '../src/location';

test.each([
  ['https://Example.com/acme/orbit.git/', { protocol: 'https', host: 'example.com', name: 'acme/orbit' }],
  ['git@example.com:group/sub/orbit.git', { protocol: 'ssh', host: 'example.com', name: 'group/sub/orbit' }],
  [
    'https://example.com\\@other.example/a',
    { host: 'example.com', address: 'https://example.com/@other.example/a' },
  ],
  ['file:///srv/my%20repo', { kind: 'local', address: '/srv/my repo' }],
])('%s is %j', (text, expected) => {
  expect(parseLocation(text)).toMatchObject(expected);
});

test.each([
  'relative/path',
  'ssh://-oProxyCommand=x/a',
  'ftp://example.com/a',
  'https://example.com',
  'https://example.com/a?token=1',
  'https://token@example.com/a',
])('%s is refused', (text) => {
  expect(() => parseLocation(text)).toThrow(/git URL|credentials/);
});

test('a branch name is accepted exactly when git accepts it', () => {
  const unit = fc.constantFrom('a', 'b', 'é', '/', '.', '.lock', '@', '{', ' ', '~', '*', '\\');
  const property = fc.property(fc.string({ unit, minLength: 2, maxLength: 5 }), (name) => {
    const isValid = spawnSync('git', ['check-ref-format', `refs/heads/${name}`]).status === 0;
    return isValid === accepts(name);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

function accepts(name: string): boolean {
  try {
    return checkBranchName(name) === name;
  } catch {
    return false;
  }
}
