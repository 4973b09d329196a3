import { latestWorkspace, requireScope, workspaceOf, type Principal } from '@seismo/access/principal';
import { invalidInput, SeismoError } from '@seismo/common/errors';
import { logFailure } from '@seismo/common/log';
import type { Operation, Services } from './operation';
import { page } from './paging';

/** The one way into an operation: access, validation and paging happen here for every interface. */
export async function perform(
  operation: Operation,
  given: unknown,
  principal: Principal,
  services: Services,
  budgetBytes = Infinity,
): Promise<Record<string, unknown>> {
  requireScope(principal, operation.scope);
  const parsed = operation.input.safeParse(withoutNulls(given ?? {}));
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => ({ field: path.join('.'), message }));
    const summary = problems
      .slice(0, 5)
      .map(({ field, message }) => (field ? `${field}: ${message}` : message));
    throw invalidInput(summary.join('; '), { problems: problems.slice(0, 5) });
  }
  const { org, cursor } = parsed.data as { org?: string; cursor?: string };
  const { records } = services;
  const named =
    org ?? (operation.scope === 'knowledge:read' ? await latestWorkspace(records, principal) : undefined);
  const workspace = await workspaceOf(records, principal, named);
  const whole = await operation.run(parsed.data, { ...services, principal, workspace });
  const answer = budgetBytes < Infinity && operation.abridge ? operation.abridge(whole) : whole;
  return operation.paged ? page(answer, operation.paged, cursor, budgetBytes) : answer;
}

/** GraphQL clients and many agents send null for a field that they leave out. */
function withoutNulls(given: unknown): unknown {
  if (typeof given !== 'object' || Array.isArray(given)) return given;
  return Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null));
}

/** What a caller may be told of a failure. Anything unforeseen goes to the log instead. */
export function publicError(error: unknown): SeismoError {
  if (error instanceof SeismoError) return error;
  logFailure('A request failed')(error);
  return new SeismoError(
    500,
    'INTERNAL_ERROR',
    "Seismo failed unexpectedly. The cause is in the service's log.",
  );
}
