import { commentsIn, type Span, type Token } from './tokens';

interface Branch {
  directive: Token;
  /** Where its tokens start in the code kept so far. */
  first: number;
  /** Brackets opened less those closed. */
  depth: number;
  hasStatement: boolean;
}

const DEPTH: Readonly<Record<string, number>> = { '(': 1, '{': 1, ')': -1, '}': -1 };
const NEVER = /^#\s*(el)?if\s+0\s*($|\/[/*])/;

/**
 * No one configuration is the repository's, so the branches of an `#if` are read one after another. Where each
 * is only a piece of a statement, such as two headers for one body, the first stands for all.
 */
export function flattenConditionals(tokens: readonly Token[]): { code: Token[]; blanks: Span[] } {
  const code: Token[] = [];
  const blanks: Span[] = [];
  const open: Branch[][] = [];

  const close = (branches: Branch[], endif: Token): void => {
    const endOf = (index: number) => branches[index + 1]?.first ?? code.length;
    const isWhole = ({ first, depth, hasStatement }: Branch, index: number) =>
      depth === 0 && (hasStatement || endOf(index) === first || code[endOf(index) - 1]!.text === ',');
    const live = branches.filter(({ directive }) => !NEVER.test(directive.text));
    const isLoopBody = code[branches[0]!.first - 1]?.text === 'do';
    const kept =
      !isLoopBody && branches.every((branch, index) => !live.includes(branch) || isWhole(branch, index))
        ? live
        : live.slice(0, 1);
    const outer = open.at(-1)?.at(-1);
    for (let index = branches.length - 1, end = code.length; index >= 0; end = branches[index--]!.first) {
      const branch = branches[index]!;
      if (!kept.includes(branch)) {
        code.splice(branch.first, end - branch.first);
        blanks.push({ start: branch.directive.start, end: (branches[index + 1]?.directive ?? endif).start });
      } else if (outer) {
        outer.depth += branch.depth;
        outer.hasStatement ||= branch.hasStatement;
      }
    }
  };

  for (const token of tokens) {
    if (!token.text.startsWith('#')) {
      code.push(token);
      const branch = open.at(-1)?.at(-1);
      if (!branch) continue;
      if (token.text.length === 1) branch.depth += DEPTH[token.text] ?? 0;
      branch.hasStatement ||= token.text === ';' || token.text === '}';
      continue;
    }
    const name = /^#\s*(\w*)/.exec(token.text)![1]!;
    // The grammar ends a macro's body at a comment.
    if (name === 'define')
      blanks.push(...commentsIn(token).filter(({ text, end }) => end < token.end && !text.includes('\n')));
    else if (name !== 'include') blanks.push(token);
    const branch = { directive: token, first: code.length, depth: 0, hasStatement: false };
    if (name.startsWith('if')) open.push([branch]);
    else if (name.startsWith('el')) open.at(-1)?.push(branch);
    else if (name === 'endif' && open.length > 0) close(open.pop()!, token);
  }
  return { code, blanks };
}
