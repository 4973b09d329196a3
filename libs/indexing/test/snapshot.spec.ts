import { documentSummary } from '../src/code-graph/document-summary';
import { moduleFinder } from '../src/code-graph/modules';
import { isDocument } from '../src/snapshot/documents';
import { skippedFolders } from '../src/snapshot/skipped-folders';

test.each([
  [['package.json', 'dist/index.js'], ['dist']],
  [['app/build/main.js', 'app/build/main.js.map'], ['app/build']],
  [['coverage/lcov-report/sorter.js'], ['coverage']],
  [['svc/go.mod', 'svc/vendor/x/y.go'], ['svc/vendor']],
  [['static/vendor/chart/LICENSE', 'static/vendor/chart/chart.js'], ['static/vendor']],
  [['build/release.js', 'src/dist/normal.py', 'src/coverage/policy.ts', 'src/vendor/vendor.service.ts'], []],
])('of %j, the skipped folders are %j', (paths, expected) => {
  expect([...skippedFolders(paths).keys()]).toEqual(expected);
});

test('documents are the listed names and folders only', () => {
  const documents = [
    'pkg/README.md',
    'ROADMAP.md',
    'docs/a/b.md',
    '.cursor/rules/x.mdc',
    'doc/adr/0001-x.md',
  ];
  const others = [
    'pkg/ROADMAP.md',
    'notes.md',
    'pkg/docs/a.md',
    '.github/CONTRIBUTING.md',
    'terraform/README.md',
  ];
  expect([...documents, ...others].filter(isDocument)).toEqual(documents);
});

test("a module is the nearest marked folder below the root, else the file's own", () => {
  const moduleOf = moduleFinder([
    'package.json',
    'packages/a/package.json',
    'packages/a/src/pay/pay.module.ts',
  ]);
  const files = ['packages/a/src/x.ts', 'packages/a/src/pay/dto/y.ts', 'tools/deep/z.ts', 'top.ts'];
  expect(files.map(moduleOf)).toEqual(['packages/a', 'packages/a/src/pay', 'tools/deep', '.']);
});

test("a document's summary passes over front matter, badges and code", () => {
  const markdown =
    '---\nid: 1\n---\n# Orbit\n\n[![ci](a.svg)](b)\n\n```\nsecret = 1\n```\n\nIt keeps **all** the [files](x).\n';
  expect(documentSummary(markdown)).toBe('Orbit. It keeps all the files.');
});
