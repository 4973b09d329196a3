import { aroundBrackets, splitClauses, topLevel } from '../../clauses';
import type { ModelFile } from '../../plugin';

/** Arguments as written, by name. Those without one are under their position. */
export type Arguments = Record<string, string>;

export interface Attribute {
  name: string;
  args: Arguments;
}

/** A field, an enum's value or a setting. */
export interface Member {
  name: string;
  /** As written, with its `?` or `[]`. A setting's value. */
  type: string;
  attributes: Attribute[];
  line: number;
}

export interface Block {
  keyword: string;
  name: string;
  members: Member[];
  attributes: Attribute[];
  lineStart: number;
  lineEnd: number;
}

/** The schema language puts one member on a line, so a line that cannot be read costs only itself. */
export function readBlocks({ text, warn }: ModelFile): Block[] {
  const blocks: Block[] = [];
  let open: Block | undefined;
  const code = text.replace(
    /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[^]*?\*\//g,
    (all, quoted?: string) => quoted ?? all.replace(/.+/g, ''),
  );
  const lines = code.split('\n');
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    let rest = lines[at]!.trim();
    // Arguments may be wrapped. A bracket still open at the end of the block is a mistake.
    while (hasOpenBracket(rest) && !/^\s*(\}|$)/.test(lines[at + 1] ?? '')) rest += ` ${lines[++at]!.trim()}`;
    const [head, keyword = '', name = ''] = /^(\w+)\s+([\p{L}\w-]+)\s*\{/u.exec(rest) ?? [];
    if (head) {
      if (open) warn(open.lineStart, `The block ${open.name} is never closed.`);
      blocks.push((open = { keyword, name, members: [], attributes: [], lineStart: line, lineEnd: line }));
      rest = rest.slice(head.length).trim();
    }
    const closes = rest.endsWith('}');
    if (closes) rest = rest.slice(0, -1).trim();
    if (rest && !(open && addLine(open, rest, line)))
      warn(line, 'The line is not a Prisma block, field or attribute, and was skipped.');
    if (open) open.lineEnd = at + 1;
    if (closes) open = undefined;
  }
  if (open) warn(open.lineStart, `The block ${open.name} is never closed.`);
  return blocks;
}

const hasOpenBracket = (text: string): boolean => /[([]_*$/.test(topLevel(text));

function addLine(block: Block, text: string, line: number): boolean {
  if (hasOpenBracket(text)) return false;
  const attributesIn = (parts: string[]): Attribute[] => parts.map(readAttribute);
  const parts = splitClauses(text, '@').map((clause) => clause.text);
  if (text.startsWith('@@')) return block.attributes.push(...attributesIn(parts)) > 0;
  const [, name, type = ''] = /^([\p{L}\w-]+)\s*=?\s*(.*)$/u.exec(parts[0] ?? '') ?? [];
  if (!name || (block.keyword === 'model' && !/^[\p{L}\w]+(\(.*\))?\s*(\?|\[\])?$/u.test(type))) return false;
  block.members.push({ name, type, attributes: attributesIn(parts.slice(1)), line });
  return true;
}

function readAttribute(text: string): Attribute {
  const { before, inside } = aroundBrackets(text) ?? { before: text, inside: '' };
  const args = splitClauses(inside).map((clause, at) => {
    const [, name, value] = /^(\w+)\s*:\s*(.*)$/.exec(clause.text) ?? [];
    return [name ?? at, value ?? clause.text] as const;
  });
  return { name: before.trim(), args: Object.fromEntries(args) };
}

export const attribute = (of: { attributes: Attribute[] }, name: string): Arguments | undefined =>
  of.attributes.find((each) => each.name === name)?.args;

export const stringOf = (written: string | undefined): string | undefined =>
  written?.startsWith('"') ? written.slice(1, -1).replace(/\\(["\\])/g, '$1') : undefined;

/** The field names in `[a, b(sort: Desc)]`, or in a name alone. */
export const namesIn = (written = ''): string[] =>
  splitClauses(written.replace(/^\[|\]$/g, '')).map(({ text }) => text.replace(/\s*\(.*/, ''));
