import * as z from 'zod';
import { SYMBOL_KINDS } from '@seismo/facts/analysis';
import { CHANNELS, evidenceFor, MATCHES } from '@seismo/search/evidence';
import { parseQuery } from '@seismo/search/query';
import { rank } from '@seismo/search/ranking';
import { defineOperation, PAGED_INPUT, PAGED_OUTPUT, text, type Call } from './operation';
import {
  abridgedStatuses,
  REPOSITORY_FIELDS,
  repositoryStatus,
  statusOf,
} from './repositories/repository-status';
import { REPOSITORY_INPUT, repositoryFields, withView, type View } from './view';

const CANDIDATES = 100;
const SYMBOLS_PER_HIT = { whole: 20, abridged: 3 };

const symbol = z
  .object({
    name: z.string(),
    qualifiedName: z.string(),
    kind: z.enum(SYMBOL_KINDS),
    signature: z.string().nullable(),
    lineStart: z.int(),
    lineEnd: z.int(),
  })
  .meta({ title: 'SymbolHit' });

const hit = z
  .object({
    ...REPOSITORY_FIELDS,
    filePath: z.string(),
    score: z.number(),
    summary: z.string(),
    matchedChannels: z.array(z.enum(CHANNELS)),
    match: z
      .enum(MATCHES)
      .describe('none: nothing confirmed the path or symbol that you named, so it may not exist.'),
    symbols: z.array(symbol),
    symbolCount: z.int().describe('How many symbols matched, listed or not.'),
  })
  .meta({ title: 'SearchHit' });
type Hit = z.infer<typeof hit>;

const withSymbols = (limit: number) => (found: Hit) => ({ ...found, symbols: found.symbols.slice(0, limit) });
const lacksSymbols = ({ symbols, symbolCount }: Hit) => symbols.length < symbolCount;

export const searchCode = defineOperation({
  name: 'search_code',
  description:
    'Finds where something lives. Give a path or its ending, a symbol name, or a description in words. ' +
    'Returns ranked files with a summary and the matching symbols with their lines, never file contents. ' +
    'Read the whole list before choosing. For an exact string, use grep instead.',
  scope: 'knowledge:read',
  tool: true,
  http: { method: 'get', path: '/code-intel/search' },
  input: z.strictObject({
    q: text(10_000),
    limit: z.int().min(1).max(50).default(10),
    ...REPOSITORY_INPUT,
    ...PAGED_INPUT,
  }),
  output: z.object({
    query: z.string(),
    repositories: z.array(repositoryStatus),
    droppedRepositories: z
      .array(z.string())
      .describe('The ids of repositories whose index failed, and so were not searched.'),
    results: z.array(hit),
    ...PAGED_OUTPUT,
  }),
  paged: ['results'],
  run: (input, call) =>
    withView(call, input, async (view) => {
      const results = (await search(input.q, input.limit, view, call)).map(
        withSymbols(SYMBOLS_PER_HIT.whole),
      );
      const repositories = view.repositories.map(statusOf);
      const droppedRepositories = repositories
        .filter(({ indexStatus }) => indexStatus === 'failed')
        .map(({ id }) => id);
      return {
        query: input.q,
        repositories,
        droppedRepositories,
        results,
        truncated: results.some(lacksSymbols),
      };
    }),
  abridge(answer) {
    const perHit = answer.results.length <= 3 ? SYMBOLS_PER_HIT.whole / 2 : SYMBOLS_PER_HIT.abridged;
    const results = answer.results.map(withSymbols(perHit));
    const repositories = abridgedStatuses(
      answer.repositories,
      new Set(results.map(({ repositoryId }) => repositoryId)),
    );
    const truncated = results.some(lacksSymbols) || repositories.length < answer.repositories.length;
    return { ...answer, query: answer.query.slice(0, 500), results, repositories, truncated };
  },
});

async function search(typed: string, limit: number, view: View, { search: store }: Call): Promise<Hit[]> {
  const editions = [...view.ready.values()].map(({ published }) => published);
  if (editions.length === 0) return [];
  const query = parseQuery(typed);
  const best = rank(query, await store.find(editions, query.terms, query.keys, CANDIDATES)).slice(0, limit);
  if (best.length === 0) return [];

  const outlines = await store.outlines(best.map(({ id }) => id));
  const hits = best.map((file) => {
    const { summary = '', symbols: outline = [] } = outlines.get(file.id) ?? {};
    const { match, channels, symbols } = evidenceFor(query, file, outline);
    return {
      ...repositoryFields(view, file.build),
      filePath: file.path,
      score: Number(file.score.toFixed(4)),
      summary,
      matchedChannels: channels,
      match,
      symbols: symbols.map(({ signature, startLine, endLine, ...names }) => ({
        ...names,
        signature: signature ?? null,
        lineStart: startLine,
        lineEnd: endLine,
      })),
      symbolCount: symbols.length,
    };
  });
  return hits.filter(({ matchedChannels }) => matchedChannels.length > 0);
}
