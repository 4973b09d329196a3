import { Lexer, type Token } from 'marked';
import { leadingSentences } from './sentences';

const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const HEAD_CHARACTERS = 4000;
const MIN_PARAGRAPH_WORDS = 4;

/** A Markdown file's title and the start of its first real paragraph. */
export function documentSummary(markdown: string): string {
  const blocks = Lexer.lex(markdown.replace(FRONT_MATTER, '').slice(0, HEAD_CHARACTERS));
  const texts = (type: string) =>
    blocks.filter((block) => block.type === type).map((block) => plain(block).trim());
  const title = leadingSentences(texts('heading')[0] ?? '');
  const lead = texts('paragraph').find((text) => text.split(/\s+/).length >= MIN_PARAGRAPH_WORDS);
  return [title, leadingSentences(lead ?? '')].filter(Boolean).join(' ') || 'Documentation.';
}

function plain(token: Token): string {
  if (token.type === 'image' || token.type === 'html') return '';
  if ('tokens' in token && token.tokens) return token.tokens.map(plain).join('');
  return 'text' in token ? String(token.text) : ' ';
}
