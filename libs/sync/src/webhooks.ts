import { hash, timingSafeEqual } from 'node:crypto';
import { verify } from '@octokit/webhooks-methods';
import * as z from 'zod';
import type { Config } from '@seismo/common/config';
import { invalidInput, SeismoError } from '@seismo/common/errors';
import type { Connection } from '@seismo/graph/record-schema';
import { externalIdOf } from './hosts/hosts';
import type { Stores } from './registrations';
import { requestCheck } from './requests';

export interface Delivery {
  header(name: string): string | undefined;
  body: string;
}

/**
 * A delivery can be late, repeated or out of order, so it is only a hint of where to look:
 * at one repository's branches, or at the accounts' lists of repositories.
 */
interface Hint {
  repositoryId?: number;
  accounts?: boolean;
}

const identified = z.object({ id: z.number() }).optional();
const payloadSchema = z.object({
  ref: z.string().optional(),
  repository: z.object({ id: z.number().optional() }).optional(),
  project: identified,
});
const GITHUB_ACCOUNT_EVENTS = [
  'installation',
  'installation_repositories',
  'installation_target',
  'repository',
];

const unsigned = (variable: string) =>
  new SeismoError(401, 'BAD_SIGNATURE', `The delivery is not signed with the secret in ${variable}.`);

function payloadOf({ body }: Delivery) {
  try {
    return payloadSchema.parse(JSON.parse(body));
  } catch {
    throw invalidInput(
      "The delivery is not one of the host's JSON payloads. Set the webhook's content type to JSON.",
    );
  }
}

async function fromGithub(delivery: Delivery, { github: { webhookSecret } }: Config): Promise<Hint> {
  const signature = delivery.header('x-hub-signature-256');
  if (
    !webhookSecret ||
    !signature ||
    !delivery.body ||
    !(await verify(webhookSecret, delivery.body, signature))
  ) {
    throw unsigned('SEISMO_GITHUB_WEBHOOK_SECRET');
  }
  const event = delivery.header('x-github-event') ?? '';
  const { ref, repository } = payloadOf(delivery);
  if (GITHUB_ACCOUNT_EVENTS.includes(event)) return { accounts: true, repositoryId: repository?.id };
  return event === 'push' && ref?.startsWith('refs/heads/') ? { repositoryId: repository?.id } : {};
}

async function fromGitlab(delivery: Delivery, { gitlab: { webhookSecret } }: Config): Promise<Hint> {
  const digest = (text = '') => hash('sha256', text, 'buffer');
  if (!webhookSecret || !timingSafeEqual(digest(delivery.header('x-gitlab-token')), digest(webhookSecret))) {
    throw unsigned('SEISMO_GITLAB_WEBHOOK_SECRET');
  }
  const event = delivery.header('x-gitlab-event');
  if (event === 'Push Hook') return { repositoryId: payloadOf(delivery).project?.id };
  return { accounts: event === 'Project Hook' || event === 'Subgroup Hook' };
}

export const WEBHOOK_SENDERS = { github: fromGithub, gitlab: fromGitlab };

/** Returns how many checks it queued. */
export async function receiveWebhook(
  stores: Stores,
  config: Config,
  sender: keyof typeof WEBHOOK_SENDERS,
  delivery: Delivery,
) {
  const { records } = stores;
  const { repositoryId, accounts } = await WEBHOOK_SENDERS[sender](delivery, config);
  const sources =
    repositoryId === undefined
      ? []
      : await records.find('Source', { externalId: externalIdOf(sender, repositoryId) });
  // A push to an unknown repository means that the news of its creation was missed.
  const isNews = accounts || (repositoryId !== undefined && sources.length === 0);
  const fromSender = ({ kind }: Connection) => kind.startsWith(sender);
  const connections = isNews ? (await records.find('Connection')).filter(fromSender) : [];
  for (const { id } of connections) await requestCheck(stores, 'Connection', id);
  for (const { id } of sources) await requestCheck(stores, 'Source', id);
  return connections.length + sources.length;
}
