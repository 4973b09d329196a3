import { prisma } from './orms/prisma/prisma';
import type { ModelPlugin } from './plugin';
import { sqlFiles } from './sql/sql-files';
import { sqlStrings } from './sql/sql-strings';

// prettier-ignore
export const MODEL_PLUGINS: readonly ModelPlugin[] = [
  prisma,
  sqlStrings,
  sqlFiles,
];
