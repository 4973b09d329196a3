import { compareText } from '@seismo/common/collections';
import { notFound, SeismoError } from '@seismo/common/errors';
import type { Records } from '@seismo/graph/records';

export const SCOPES = [
  'knowledge:read',
  'knowledge:write',
  'signals:read',
  'signals:write',
  'index:write',
] as const;
export type Scope = (typeof SCOPES)[number];

/** Who is calling. The operator is whoever can read the data folder. */
export type Principal = { id: string; name: string } & (
  { kind: 'operator' } | { kind: 'key'; workspace: string; scopes: readonly string[] }
);

export const OPERATOR: Principal = { kind: 'operator', id: 'operator', name: 'operator' };

export const DEFAULT_WORKSPACE = 'default';

export function requireScope(principal: Principal, scope: Scope | 'operator'): void {
  if (principal.kind === 'operator' || (scope !== 'operator' && principal.scopes.includes(scope))) return;
  if (scope === 'operator') throw operatorOnly('do this');
  throw new SeismoError(
    403,
    'insufficient_scope',
    `This key lacks the scope ${scope}. Create a key that has it.`,
    {
      requiredScope: scope,
    },
  );
}

export const operatorOnly = (action: string) =>
  new SeismoError(
    403,
    'OPERATOR_ONLY',
    `Only the operator may ${action}, with the seismo command on the service's machine.`,
  );

/** Where the operator's questions go when they name no workspace: that of the latest session_start. */
export async function latestWorkspace(records: Records, principal: Principal): Promise<string | undefined> {
  if (principal.kind !== 'operator') return undefined;
  const sessions = await records.find('Session', { callerId: principal.id });
  return sessions.sort((a, b) => compareText(b.startedAt, a.startedAt))[0]?.workspace;
}

/** The one workspace that a call acts in. To a key, another workspace looks the same as one that does not exist. */
export async function workspaceOf(
  records: Records,
  principal: Principal,
  named: string | undefined,
): Promise<string> {
  const own = principal.kind === 'key' ? principal.workspace : DEFAULT_WORKSPACE;
  if (named === undefined || named === own) return own;
  if (principal.kind === 'operator' && (await records.get('Workspace', named))) return named;
  throw notFound('WORKSPACE_NOT_FOUND', `There is no workspace named ${named} that you can use.`);
}
