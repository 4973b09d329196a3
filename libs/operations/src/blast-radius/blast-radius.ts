import * as z from 'zod';
import { moduleName } from '@seismo/graph/schema';
import { NAMES } from '../names';
import { tablesTouchedBy } from '../data-model/touched-tables';
import { lacksUsers, withFewUsers } from '../data-model/users';
import { defineOperation, PAGED_INPUT } from '../operation';
import { abridgedStatuses, statusOf } from '../repositories/repository-status';
import { REPOSITORY_INPUT, repositoryFields, withView } from '../view';
import { blastAnswer, type BlastAnswer, type Caller } from './answer-schema';
import { inOrder } from './callers';
import { coverageOf } from './coverage';
import { findDependents, relationsOf } from './dependents';
import { modulesOf } from './modules';
import { findTargets, MAX_TARGETS } from './targets';
import { MAX_DEPENDENTS, type Dependent } from './walk';

const ABRIDGED_CALLERS = 12;

export const blastRadius = defineOperation({
  name: 'blast_radius',
  description:
    'Says what a change can break. Give file paths, symbol names or both; it returns the files and modules that ' +
    'depend on them by depth, the callers with their lines, and the tests that reach them. ' +
    `It stops at ${MAX_DEPENDENTS} files, nearest first. Read callGraph.note before concluding that nothing calls something.`,
  scope: 'knowledge:read',
  tool: true,
  http: { method: 'get', path: '/code-intel/blast-radius' },
  input: z.strictObject({
    paths: NAMES.describe(
      `Paths or their endings, as a list or joined by commas. At most ${MAX_TARGETS} with symbols.`,
    ),
    symbol: NAMES.describe('Bare or qualified names, such as create or UploadController.create.'),
    depth: z.int().min(1).max(4).default(2),
    ...REPOSITORY_INPUT,
    ...PAGED_INPUT,
  }),
  output: blastAnswer,
  paged: ['targets', 'dependentFiles', 'coveringTests', 'dependentModules', 'tables'],
  run: (input, call) =>
    withView(call, input, async (view): Promise<BlastAnswer> => {
      const { graph } = call;
      const found = await findTargets(graph, view, input);
      const [{ files, callersIn, isCut }, callGraph, tables] = await Promise.all([
        findDependents(graph, view, found.targets, input.depth),
        coverageOf(graph, view, found),
        tablesTouchedBy(
          graph,
          view,
          found.targets.filter(({ mapsTables }) => mapsTables),
        ),
      ]);
      const callerFields = (file: Parameters<typeof callersIn>[0]) => {
        const callers = inOrder(callersIn(file));
        return { callers, callerCount: callers.length };
      };
      // Without spreads, which on Node 20 took a tenth of a large answer's time.
      const entry = (file: Dependent) => {
        const { scope, filePath, depth, modulePath } = file;
        const { repositoryId, repoFullName } = repositoryFields(view, scope);
        const { callers, callerCount } = callerFields(file);
        const [relations, name] = [relationsOf([file]), moduleName(modulePath, repoFullName)];
        return {
          repositoryId,
          repoFullName,
          filePath,
          depth,
          relations,
          moduleName: name,
          callers,
          callerCount,
        };
      };
      return {
        repositories: view.repositories.map(statusOf),
        targets: found.targets.map((target) => ({
          ...repositoryFields(view, target.scope),
          filePath: target.filePath,
          fileId: target.id,
          symbols: target.symbols.map((s) => ({
            name: s.qualifiedName,
            kind: s.kind,
            lineStart: s.startLine,
            lineEnd: s.endLine,
          })),
          ...callerFields(target),
        })),
        unresolved: found.unresolved,
        depth: input.depth,
        dependentModules: await modulesOf(graph, view, files),
        dependentFiles: files.filter(({ holdsTests }) => !holdsTests).map(entry),
        coveringTests: files.filter(({ holdsTests }) => holdsTests).map(entry),
        tables,
        governingSpecs: [],
        callGraph,
        truncated: isCut || found.matched > found.targets.length || tables.some(lacksUsers),
      };
    }),
  abridge(answer) {
    const repositories = abridgedStatuses(
      answer.repositories,
      new Set(answer.targets.map(({ repositoryId }) => repositoryId)),
    );
    let truncated = answer.truncated || repositories.length < answer.repositories.length;
    const shorten = <Entry extends { callers: Caller[] }>(entry: Entry): Entry => {
      truncated ||= entry.callers.length > ABRIDGED_CALLERS;
      return { ...entry, callers: entry.callers.slice(0, ABRIDGED_CALLERS) };
    };
    const targets = answer.targets.map(shorten);
    const dependentFiles = answer.dependentFiles.map(shorten);
    const coveringTests = answer.coveringTests.map(shorten);
    const tables = answer.tables.map((table) => withFewUsers(table, ABRIDGED_CALLERS));
    truncated ||= tables.some(lacksUsers);
    return { ...answer, repositories, targets, dependentFiles, coveringTests, tables, truncated };
  },
});
