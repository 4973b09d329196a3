import fc from 'fast-check';
import { parseQuery } from '../src/query';
import { contentTerms, termsOf } from '../src/terms';

test('an identifier gives its stemmed parts and itself, the same in every case style', () => {
  for (const name of ['parseHTTPHeaders', 'parse_http_headers', 'PARSE_HTTP_HEADERS']) {
    expect(termsOf(name)).toEqual(['pars', 'http', 'header', 'parsehttpheaders']);
  }
});

test.each([
  ['src/a.ts', { shape: 'path', path: 'src/a.ts' }],
  ['.\\src\\a.ts', { shape: 'path', path: 'src/a.ts' }],
  ['`Store::put()`', { shape: 'name', name: 'Store.put' }],
  ['Store#put', { shape: 'name', name: 'Store.put' }],
  ['upload', { shape: 'words' }],
  ['where is the upload', { shape: 'words', terms: ['upload'] }],
])('%s is read as %j', (typed, expected) => {
  expect(parseQuery(typed)).toMatchObject(expected);
});

test('whatever is typed or indexed, an engine sees only letters and digits', () => {
  const property = fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (text) => {
    const { terms, keys } = parseQuery(text);
    for (const token of [...terms, ...keys, ...contentTerms(text).split(' ')])
      expect(token).toMatch(/^[\p{L}\p{N}\p{M}]*$/u);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
