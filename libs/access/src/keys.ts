import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import { SeismoError } from '@seismo/common/errors';
import type { Records } from '@seismo/graph/records';
import { OPERATOR, type Principal, type Scope } from './principal';

export const newSecret = (): string => `seismo_${randomBytes(32).toString('base64url')}`;

/** A key is 256 random bits, so a fast hash protects it as well as a slow one would. */
export const keyId = (secret: string): string => hash('sha256', secret);

export async function createKey(records: Records, workspace: string, scopes: Scope[], name?: string) {
  const key = newSecret();
  const createdAt = new Date().toISOString();
  const record = await records.ensure('ApiKey', {
    id: keyId(key),
    workspace,
    name: name ?? null,
    scopes,
    createdAt,
  });
  return { ...record, key };
}

export class Authenticator {
  private readonly operatorId: Buffer;

  constructor(
    private readonly records: Records,
    operatorToken: string,
  ) {
    this.operatorId = Buffer.from(keyId(operatorToken));
  }

  async authenticate(authorization: string | undefined): Promise<Principal> {
    const secret = /^Bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
    if (!secret) throw unauthenticated('Send a key as "Authorization: Bearer seismo_…".');
    const id = keyId(secret);
    if (timingSafeEqual(Buffer.from(id), this.operatorId)) return OPERATOR;
    const key = await this.records.get('ApiKey', id);
    if (!key) throw unauthenticated('This key is unknown or revoked. Make one with "seismo key create".');
    return {
      kind: 'key',
      id,
      name: key.name ?? `key ${id.slice(0, 8)}`,
      workspace: key.workspace,
      scopes: key.scopes,
    };
  }
}

const unauthenticated = (message: string) => new SeismoError(401, 'UNAUTHENTICATED', message);
