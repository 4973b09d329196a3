import { groupBy } from '@seismo/common/collections';
import { digestOf } from '@seismo/common/ids';

export interface Question {
  operation: 'search_code' | 'blast_radius' | 'list_repos';
  input: Record<string, string>;
}

interface Row {
  label?: string;
  type?: string;
  name: string;
  filePath: string;
  summary?: string;
  isTest?: boolean;
  to?: { filePath: string };
}

/** So many of the files asked about are the most imported ones. */
const HUB_SHARE = 0.1;

/** Questions drawn from a repository's own export, the same on every run, and others to warm up with. */
export function questionsFrom(exported: string, count: number) {
  const rows = exported
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
  const shuffled = (values: string[]) =>
    [...new Set(values)]
      .map((value) => [digestOf(value), value] as const)
      .sort()
      .map(([, value]) => value);
  const source = (label: string) => rows.filter((row) => row.label === label && !row.isTest);
  const importers = groupBy(
    rows.filter(({ type }) => type === 'IMPORTS'),
    ({ to }) => to?.filePath ?? '',
  );
  const hubs = [...importers]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, count * HUB_SHARE)
    .map(([path]) => path);
  const files = shuffled(source('File').map(({ filePath }) => filePath)).filter(
    (path) => !hubs.includes(path),
  );
  const names = shuffled(source('Symbol').map(({ name }) => name));
  const sentences = shuffled(
    source('Symbol').flatMap(({ summary }) => summary?.split(' ').slice(0, 10).join(' ') ?? []),
  );

  const kinds = (start: number, end: number) => {
    const asking = (operation: Question['operation'], field: string, values: string[]): Question[] =>
      values.slice(start, end).map((value) => ({ operation, input: { [field]: value } }));
    return new Map<string, Question[]>([
      ['search, a name', asking('search_code', 'q', names)],
      ['search, a sentence', asking('search_code', 'q', sentences)],
      ['blast, a file', asking('blast_radius', 'paths', [...hubs, ...files])],
      ['blast, a symbol', asking('blast_radius', 'symbol', names)],
      ['list_repos', Array.from({ length: end - start }, () => ({ operation: 'list_repos', input: {} }))],
    ]);
  };
  return { questions: kinds(0, count), others: kinds(count, count * 1.5) };
}
