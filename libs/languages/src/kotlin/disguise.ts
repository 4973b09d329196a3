const STRING = String.raw`"(?:[^"\\\n]|\\.){0,2000}"`;
const inParentheses = (inner: string) => String.raw`\((?:[^()"]|${STRING}${inner}){0,2000}\)`;
const ARGUMENTS = inParentheses(`|${inParentheses(`|${inParentheses('')}`)}`);
const ANNOTATION = String.raw`@(?!file:)[\w.]+(?:${ARGUMENTS})?`;

const blank = (text: string) => ' '.repeat(text.length);
const asPlainName = (keyword: string) => `${keyword.slice(0, -1)}_`;

/** Valid Kotlin that the grammar misreads, each with text of the same length that it reads well. */
const DISGUISES: readonly [RegExp, (text: string) => string][] = [
  // A primary constructor on a line of its own.
  [
    new RegExp(
      String.raw`\bclass \w+(?:<[^\n{]*>)?\n\s*(?:${ANNOTATION}\s+){0,9}(?:\w+ )?constructor\b`,
      'g',
    ),
    (header) => header.replaceAll('\n', ' '),
  ],
  [new RegExp(String.raw`${ANNOTATION}(?=\n\s*[gs]et\()`, 'g'), blank],
  [/(?<=^|[\s:])context\([^()\n]*\)(?=\n\s*(?:\w+ ){0,4}(?:fun|val|var|class) | [A-Z(])/g, blank],
  // The guard of a `when` branch becomes a second condition.
  [/^[ \t]*!?is [\w.<>*?, ]{1,200}? if /gm, (test) => `${test.slice(0, -4)},   `],
  [/\$\$+(?=")/g, blank],
  // A trailing comma among type parameters.
  [/,(?=\s*>)/g, blank],
  // A class body on one line needs a separator after its last member.
  [/\{ (?:\w+ ){0,3}(?:fun|val|var|object|class) .*/g, (line) => line.replaceAll(' }', ';}')],
  [/\bwhere(?=\??\.| =)|\bsuspend(?= \{)|(?<=[})] )get(?= [\w(])/g, asPlainName],
];

export function disguise(text: string): string {
  return DISGUISES.reduce(
    (result, [pattern, replace]) => result.replace(pattern, replace),
    detachAnnotations(text),
  );
}

const LITERAL_OR_COMMENT = String.raw`"""[^]*?(?:"""|$(?![^]))|${STRING}|'[{}"]'|//.*|/\*[^]*?(?:\*/|$(?![^]))`;
const TOP_LEVEL_PARTS = new RegExp(
  String.raw`${LITERAL_OR_COMMENT}|[{}]|^(?:${ANNOTATION}\s)+(?!\s*(?:\w+ )?constructor\b)`,
  'gm',
);
const ONE_ANNOTATION = new RegExp(String.raw`${ANNOTATION}\s`, 'g');

/** At the top level `@Service class A {}` also parses as an infix call, so there `@Service ` becomes `!Service;`. */
function detachAnnotations(text: string): string {
  let depth = 0;
  return text.replace(TOP_LEVEL_PARTS, (part, offset: number) => {
    if (part === '{') depth++;
    else if (part === '}') depth = text[offset - 1] === '\n' ? 0 : depth - 1;
    else if (part[0] === '@' && depth <= 0)
      return part.replace(ONE_ANNOTATION, (one) => `!${one.slice(1, -1)};`);
    return part;
  });
}
