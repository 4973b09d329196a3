import { changes } from './activity/changes';
import { sessionStart } from './activity/session-start';
import { addAccount, listAccounts, removeAccount } from './administration/accounts';
import { createKey, listKeys, revokeKey } from './administration/keys';
import { createWorkspace } from './administration/workspaces';
import { blastRadius } from './blast-radius/blast-radius';
import { getDataModel } from './data-model/get-data-model';
import type { Operation } from './operation';
import { addRepository } from './repositories/add-repository';
import { exportGraph } from './repositories/export-graph';
import { listRepos } from './repositories/list-repos';
import { listWarnings } from './repositories/list-warnings';
import { codeReindex, manualReindex } from './repositories/reindex';
import { removeRepository } from './repositories/remove-repository';
import { searchCode } from './search-code';

export const OPERATIONS: readonly Operation[] = [
  searchCode,
  blastRadius,
  getDataModel,
  listRepos,
  codeReindex,
  changes,
  sessionStart,
  listWarnings,
  exportGraph,
  addRepository,
  manualReindex,
  removeRepository,
  addAccount,
  listAccounts,
  removeAccount,
  createKey,
  listKeys,
  revokeKey,
  createWorkspace,
];

export const OPERATIONS_BY_NAME: ReadonlyMap<string, Operation> = new Map(
  OPERATIONS.map((op) => [op.name, op]),
);
