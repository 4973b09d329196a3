import { extractFacts } from '@seismo/languages/extract';
import { LANGUAGES } from '@seismo/languages/registry';
import { loadGrammar } from '@seismo/languages/syntax/grammars';
import { parse } from '@seismo/languages/syntax/parse';
import { python } from '@seismo/languages/python/python';
import fc from 'fast-check';

const PIECES = [
  '<?php ',
  'class A : B { int f(int a) { return a.b(1, "é😀"); } }',
  'def f(a, b=1):\n  return a.b[0]\n',
  'func (r *T) m() { x := y.z(1) }',
  'fn f<T: A>(a: &T) -> u8 { a.b()? }',
  'function f() { a = b + c; }',
  'fun f(a: Int) = a.b { it }',
  'import a.b;',
  '/* c */',
  '// c\n',
  '# c\n',
  `${' '.repeat(300)}${'x'.repeat(300)}`,
  ...'{ } ( ) end \n'.split(' '),
];

const describeCopy = (node) => ({
  children: node.children.map((n) => [n.type, n.fieldName, n.start, n.end, describeCopy(n)]),
  tokens: node.tokens.map((n) => [n.type, n.fieldName, n.start, n.end]),
});

function describeCursor(cursor) {
  const [children, tokens] = [[], []];
  if (!cursor.gotoFirstChild()) return { children, tokens };
  do {
    const node = [cursor.nodeType, cursor.currentFieldName ?? undefined, cursor.startIndex, cursor.endIndex];
    if (!cursor.nodeIsNamed && !/^[()[\]{},;"'\n]$/.test(node[0])) tokens.push(node);
    if (cursor.nodeIsNamed && !node[0].endsWith('comment')) children.push([...node, describeCursor(cursor)]);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return { children, tokens };
}

const sources = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(' '));

describe.each(LANGUAGES)('$id', ({ grammar, extensions }) => {
  test("the copied tree is the one that tree-sitter's cursor walks", async () => {
    const { parser } = await loadGrammar(grammar);
    const isSame = fc.asyncProperty(sources, async (text) => {
      const { root } = await parse(grammar, text);
      expect(describeCopy(root)).toEqual(describeCursor(parser.parse(text).walk()));
    });
    await fc.assert(isSame, { seed: 1, numRuns: 40 });
  });

  test('broken source never stops the extractor', () =>
    fc.assert(
      fc.asyncProperty(sources, async (text) => {
        const { warnings } = await extractFacts(`a${extensions[0]}`, text);
        expect(warnings.filter((warning) => !warning.startsWith('The syntax at line'))).toEqual([]);
      }),
      { seed: 1, numRuns: 40 },
    ));
});

test('a syntax error is reported with its line, and the rest is read', async () => {
  const facts = await extractFacts('a.py', 'def a(): pass\n)))\ndef b(): pass\n');
  expect(facts.warnings).toEqual([expect.stringContaining('line 2')]);
  expect(facts.declarations.map(({ symbol }) => symbol.name)).toEqual(['a', 'b']);
});

test('absurd nesting is cut off, and the rest is read', async () => {
  const facts = await extractFacts(
    'a.py',
    `x = ${'f('.repeat(20_000)}${')'.repeat(20_000)}\ndef b(): pass\n`,
  );
  expect(facts.warnings).toEqual([expect.stringContaining('nested over')]);
  expect(facts.declarations.map(({ symbol }) => symbol.name)).toEqual(['x', 'b']);
});

test('a parse that runs out of time costs that file only', async () => {
  const slow = await parse(python.grammar, 'a = 1\n'.repeat(5000), { milliseconds: -1, depth: 100 });
  expect(slow).toEqual({ warnings: [expect.stringContaining('took longer')] });
  const { root } = await parse(python.grammar, 'def f(): pass\n');
  expect(root.children.map(({ type }) => type)).toEqual(['function_definition']);
});
