import type { FileFacts } from '@seismo/facts/file-facts';
import type { SyntaxNode } from '../syntax/node';
import { segmentsOf } from './imports';

/** Macros whose input is a template or plain text, not code that runs where it stands. */
const QUOTING = new Set(['quote', 'quote_spanned', 'parse_quote', 'stringify', 'cfg', 'concat', 'env']);
const ITEM_START =
  /^\s*(\/\/.*\s*)*(#!?\[|(pub|fn|impl|struct|enum|mod|use|static|const|trait|let|type|unsafe|async)\b)/;
const OWN_CRATE = new Set(['crate', '$crate', 'self', 'super']);

/** The name that the layout binds a macro to: `name!`, `crate::name!` or `other_crate::name!`. */
export function macroName(path: SyntaxNode, facts: FileFacts): string {
  const written = segmentsOf(path);
  const names = (written.length === 1 && facts.imports.find(({ as }) => as === written[0])?.path) || written;
  const [first = '', last = ''] = [names[0], names.at(-1)];
  if (names.length === 1) return `${last}!`;
  return `${OWN_CRATE.has(first) ? 'crate' : first}::${last}!`;
}

/** A macro's tokens read as code. Where they are not Rust, the parser keeps the parts that are. */
export interface MacroInput {
  kind: 'statements' | 'arguments';
  nodes: readonly SyntaxNode[];
}

export function invocationInput(invocation: SyntaxNode): MacroInput | undefined {
  const name = segmentsOf(invocation.field('macro')).at(-1) ?? '';
  const tokens = invocation.child('token_tree');
  if (!tokens || QUOTING.has(name) || !tokens.children.some(({ type }) => !type.endsWith('literal')))
    return undefined;
  let code = tokens.text.slice(1, -1);
  if (name === 'lazy_static') code = code.replace(/\bstatic ref\b/g, 'static    ');
  // `if #[cfg(a)] { A } else { B }` becomes `A B`.
  if (name === 'cfg_if')
    code = keepingOnly(
      tokens,
      tokens.childrenOf('token_tree').filter(({ text }) => text.startsWith('{')),
    );
  if (name === 'cfg_if' || ITEM_START.test(code) || tokens.text.startsWith('{')) {
    return { kind: 'statements', nodes: tokens.source.fragment(code, tokens.start + 1)?.children ?? [] };
  }
  const [statement, ...more] = tokens.source.fragment(`[${code}];`, tokens.start)?.children ?? [];
  const list = statement?.child('array_expression') ?? statement;
  return { kind: 'arguments', nodes: [...(list?.children ?? []), ...more] };
}

/** What a `macro_rules!` arm expands to, with the marks of repetition blanked: `$(a)*` is `a`. */
export function expansionOf(rule: SyntaxNode): readonly SyntaxNode[] {
  const tokens = rule.field('right');
  if (!tokens) return [];
  const code = tokens.text.split('');
  for (const { start, end, text } of tokens.descendants('token_repetition')) {
    code.fill(' ', start - tokens.start, start - tokens.start + text.indexOf('(') + 1);
    code.fill(' ', start - tokens.start + text.lastIndexOf(')'), end - tokens.start);
  }
  return tokens.source.fragment(code.slice(1, -1).join(''), tokens.start + 1)?.children ?? [];
}

function keepingOnly(tokens: SyntaxNode, blocks: readonly SyntaxNode[]): string {
  return blocks.reduce(
    (code, block) => code.padEnd(block.start - tokens.start) + block.text.slice(1, -1),
    '',
  );
}
