import { codeInTemplate } from '../../syntax/templates';

/** Balanced parentheses, as deep as directives go in practice. */
const PARENTHESES = [1, 2, 3, 4, 5].reduce(
  (inner) => String.raw`\((?:[^()]|${inner})*\)`,
  String.raw`\([^()]*\)`,
);
const PIECES = new RegExp(
  [
    String.raw`\{\{--.*?(?:--\}\}|$)|@verbatim.*?(?:@endverbatim|$)|@\{\{|<style.*?(?:</style>|$)`,
    String.raw`\{\{(?<escaped>.*?)(?:\}\}|$)`,
    String.raw`\{!!(?<raw>.*?)(?:!!\}|$)`,
    String.raw`(?<![\w@])@(?<directive>\w+) ?(?<args>${PARENTHESES})`,
    String.raw`(?:@php|<\?php)\b(?<block>.*?)(?:@endphp|\?>|$)`,
  ].join('|'),
  'gs',
);

/** A Blade view's expressions as plain PHP, so that calls made only by views are not overlooked. */
export function bladeCode(text: string): string {
  const code = codeInTemplate(text, PIECES, ({ groups: { escaped, raw, directive, args, block } = {} }) => {
    if (directive === 'foreach' || directive === 'forelse') return `foreach ${args} {}`;
    if (directive === 'for') return `for ${args} {}`;
    if (args) return `[${args.slice(1, -1)}];`;
    return (escaped ?? raw ?? block) ? `${escaped ?? raw ?? block};` : '';
  });
  return `<?php ${code}`;
}
