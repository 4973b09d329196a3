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

const HUB_SHARE = 0.1;

/** Questions drawn from a repository's own export, the same on every run. A tenth of the blast targets are its hubs. */
export function questionsFrom(exported: string, count: number): Map<string, Question[]> {
  const rows = exported
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);
  const draw = (values: string[], wanted = count) => {
    const shuffled = [...new Set(values)].map((value) => [digestOf(value), value] as const).sort();
    return shuffled.slice(0, wanted).map(([, value]) => value);
  };
  const source = (label: string) => rows.filter((row) => row.label === label && !row.isTest);
  const importers = groupBy(
    rows.filter(({ type }) => type === 'IMPORTS'),
    ({ to }) => to?.filePath ?? '',
  );
  const hubs = [...importers]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, count * HUB_SHARE)
    .map(([path]) => path);
  const files = [
    ...hubs,
    ...draw(
      source('File').map(({ filePath }) => filePath),
      count - hubs.length,
    ),
  ];
  const names = draw(source('Symbol').map(({ name }) => name));
  const sentences = draw(
    source('Symbol').flatMap(({ summary }) => summary?.split(' ').slice(0, 10).join(' ') ?? []),
  );

  const asking = (operation: Question['operation'], field: string, values: string[]): Question[] =>
    values.map((value) => ({ operation, input: { [field]: value } }));
  return new Map([
    ['search, a name', asking('search_code', 'q', names)],
    ['search, a sentence', asking('search_code', 'q', sentences)],
    ['blast, a file', asking('blast_radius', 'paths', files)],
    ['blast, a symbol', asking('blast_radius', 'symbol', names)],
    ['list_repos', files.map(() => ({ operation: 'list_repos', input: {} }))],
  ]);
}
