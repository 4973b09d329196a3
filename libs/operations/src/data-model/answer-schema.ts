import * as z from 'zod';
import { PAGED_OUTPUT } from '../operation';
import { REPOSITORY_FIELDS } from '../repositories/repository-status';
import { tableUser } from './users';

const elsewhere = z.string().optional().describe("Where the line is, when not in the table's file.");

const column = z
  .object({
    name: z.string(),
    type: z.string(),
    nullable: z.boolean(),
    primaryKey: z.boolean(),
    unique: z.boolean().optional(),
    default: z.string().nullable().optional(),
    enumValues: z.array(z.string()).optional(),
    line: z.int().optional(),
    filePath: elsewhere,
  })
  .meta({ title: 'TableColumn' });

const relation = z
  .object({
    kind: z
      .string()
      .describe('many-to-one or one-to-one; many-to-many for a list of references in a document.'),
    columns: z.array(z.string()),
    targetTable: z.string(),
    targetSchema: z.string().optional(),
    targetColumns: z.array(z.string()),
    enforced: z.boolean().optional().describe('False when the model asks the database for no constraint.'),
    line: z.int().optional(),
    filePath: elsewhere,
  })
  .meta({ title: 'TableRelation' });

const index = z
  .object({
    name: z.string().nullable(),
    columns: z.array(z.string()),
    unique: z.boolean(),
    partial: z.boolean().optional(),
  })
  .meta({ title: 'TableIndex' });

const table = z
  .object({
    name: z.string(),
    schema: z.string().nullable(),
    className: z.string().nullable(),
    source: z.string().describe('The ORM, or sql.'),
    service: z
      .string()
      .optional()
      .describe('The folder of the service that owns it, unless that is the root.'),
    connection: z.string().optional(),
    filePath: z.string(),
    lineStart: z.int(),
    lineEnd: z.int(),
    columnCount: z.int(),
    columns: z.array(column).optional().describe('Left out only where a summary must be short.'),
    relations: z.array(relation).optional(),
    indexes: z.array(index).optional(),
    referencedBy: z.array(z.string()).optional().describe('The references to it, each as table(columns).'),
    usedBy: z.array(tableUser).optional(),
    usedByCount: z.int().optional(),
    disagreementCount: z.int().optional(),
    disagreements: z.array(z.string()).optional().describe('Where its model and its migrations differ.'),
  })
  .meta({ title: 'Table' });
export type TableAnswer = z.infer<typeof table>;

const repository = z
  .object({
    ...REPOSITORY_FIELDS,
    commitSha: z.string().nullable(),
    extractedAt: z.string().nullable().describe('Null until it has been indexed.'),
    tableCount: z.int().describe('All its tables, matching or not.'),
    tables: z.array(table),
    warnings: z
      .array(z.string())
      .describe('The first few things that could not be read. The warnings route has them all.'),
    warningCount: z.int(),
    mermaid: z.string().optional().describe('An ER diagram of the tables listed.'),
  })
  .meta({ title: 'RepositoryDataModel' });

export const dataModelAnswer = z.object({
  matchedBy: z.enum(['exact', 'substring', 'none']).optional(),
  mode: z.enum(['summary', 'detail']),
  repositories: z.array(repository),
  note: z.string().optional(),
  offset: z.int().describe('How many tables were on earlier pages.'),
  ...PAGED_OUTPUT,
});
export type DataModelAnswer = z.infer<typeof dataModelAnswer>;
