import * as z from 'zod';
import { SYMBOL_KINDS } from '@seismo/facts/analysis';
import { touchedTable } from '../data-model/touched-tables';
import { PAGED_OUTPUT } from '../operation';
import { REPOSITORY_FIELDS, repositoryStatus } from '../repositories/repository-status';

const caller = z
  .object({
    symbol: z.string().describe('The calling symbol, or the file name for a call outside any symbol.'),
    lineStart: z.int(),
    lineEnd: z.int(),
    calls: z.string(),
    callLines: z.array(z.int()),
    via: z.string().describe('How the call was bound.'),
    through: z
      .string()
      .optional()
      .describe('The interface or base member that is called, which the target overrides.'),
  })
  .meta({ title: 'Caller' });
export type Caller = z.infer<typeof caller>;

const CALLERS = { callers: z.array(caller), callerCount: z.int() };
const relations = z
  .array(z.string())
  .describe('imports, uses (with no import of that file), injects, extends, implements or dispatches.');

const target = z
  .object({
    ...REPOSITORY_FIELDS,
    filePath: z.string(),
    fileId: z.string(),
    symbols: z
      .array(
        z
          .object({ name: z.string(), kind: z.enum(SYMBOL_KINDS), lineStart: z.int(), lineEnd: z.int() })
          .meta({ title: 'TargetSymbol' }),
      )
      .describe('The named symbols that it defines. Empty when the whole file is the target.'),
    callers: CALLERS.callers.describe('Callers of the named symbols in this same file.'),
    callerCount: CALLERS.callerCount,
  })
  .meta({ title: 'BlastTarget' });

const dependentFile = z
  .object({
    ...REPOSITORY_FIELDS,
    filePath: z.string(),
    depth: z.int().describe('1 means that it depends on a target directly.'),
    relations,
    moduleName: z.string(),
    ...CALLERS,
  })
  .meta({ title: 'DependentFile' });

const dependentModule = z
  .object({
    moduleId: z.string(),
    moduleName: z.string(),
    modulePath: z.string(),
    ...REPOSITORY_FIELDS,
    summary: z.string(),
    edgeCount: z.int(),
    relations,
    depth: z.int(),
  })
  .meta({ title: 'DependentModule' });

const governingSpec = z
  .object({
    documentId: z.string(),
    title: z.string(),
    status: z.string(),
    updatedAt: z.string(),
    viaEntities: z.array(z.string()),
  })
  .meta({ title: 'GoverningSpec' });

export const blastAnswer = z.object({
  repositories: z.array(repositoryStatus),
  targets: z.array(target),
  unresolved: z
    .array(z.string())
    .describe('What matched nothing in the index. That says nothing of its dependents.'),
  depth: z.int(),
  dependentModules: z.array(dependentModule),
  dependentFiles: z.array(dependentFile),
  coveringTests: z
    .array(dependentFile)
    .describe('Only files that hold tests. Their helpers are in dependentFiles.'),
  tables: z
    .array(touchedTable)
    .describe('The tables that the targets define or alter, with the code that uses them.'),
  governingSpecs: z.array(governingSpec).describe('Empty: this release does not link specs to code.'),
  callGraph: z
    .object({
      coveredTargets: z.array(z.string()),
      importOnlyTargets: z.array(z.string()),
      unboundCallSites: z
        .int()
        .describe("Calls of the targets' names that could not be bound, and so may be callers."),
      unboundExamples: z.array(z.string()).describe('Some of them as PATH:LINE, for named symbols.'),
      note: z.string(),
    })
    .meta({ title: 'CallGraphCoverage' }),
  ...PAGED_OUTPUT,
});
export type BlastAnswer = z.infer<typeof blastAnswer>;
