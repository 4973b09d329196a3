import { SyntaxKind, type Node, type SourceFile } from 'typescript-native/ast';

const COMMENT = /\/\*[^]*?\*\/|\/\/.*(?:\n[ \t]*\/\/.*)*/g;
const NOT_PROSE = /copyright|licen[cs]e|spdx|^(?:eslint|prettier|biome|tslint|istanbul|@ts-|@jsx|#|\/ <)/i;
const CODE_LINE = /[;{}=]\s*$|\w\(.*\)$|\s=\s/m;
const MAX_LENGTH = 1000;

/** The comment that ends on the line above a declaration, or on its own line. */
export function documentationOf(node: Node, start: number, source: SourceFile): string | undefined {
  if (start - node.pos < 5) return undefined;
  const trivia = source.text.slice(node.pos, start);
  const last = [...trivia.matchAll(COMMENT)].at(-1);
  if (!last || /\n\s*\n/.test(trivia.slice(last.index + last[0].length))) return undefined;
  const trailsEarlierCode =
    node.pos > 0 && last[0].startsWith('//') && !trivia.slice(0, last.index).includes('\n');
  return trailsEarlierCode ? undefined : prose(last[0]);
}

/** The first comment at the top of a file that is not the documentation of its first declaration. */
export function fileDocumentation(source: SourceFile): string | undefined {
  const first = source.statements[0];
  const trivia = source.text.slice(0, first?.getStart(source)).replace(/^#!.*/, '');
  const attaches =
    first && ![SyntaxKind.ImportDeclaration, SyntaxKind.ExportDeclaration].includes(first.kind);
  for (const match of trivia.matchAll(COMMENT)) {
    const standsApart = /^\s*\n\s*\n|^\s*\//.test(trivia.slice(match.index + match[0].length));
    const text = prose(match[0].replace(/@(?:fileoverview|file|packageDocumentation|module\b.*)/, ''));
    if (text && (standsApart || !attaches)) return text;
  }
  return undefined;
}

function prose(comment: string): string | undefined {
  const text = comment
    .replace(/^\/\*+!?|\*+\/$/g, '')
    .replace(/^[ \t]*(?:\/\/|\*)? ?/gm, '')
    .replace(/(?:^|\n)\s*(?:@\w|```)[^]*/, '')
    .replace(/\{@link(?:code|plain)?\s+([^}]*)\}/g, '$1')
    .trim();
  const isCode = !comment.startsWith('/**') && CODE_LINE.test(text);
  return !text || isCode || NOT_PROSE.test(text) ? undefined : text.slice(0, MAX_LENGTH).toWellFormed();
}
