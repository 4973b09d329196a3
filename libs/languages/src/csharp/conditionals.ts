const DIRECTIVE = /^[ \t]*#[ \t]*(if|elif|else|endif)\b/;
const BOUNDARY = /(^|[;{}\]])$/;

/**
 * Blanks the lines of `#if`, `#else` and the like, which the grammar reads only in some places. Branches of
 * whole statements or members all stay, since any may be built. Of branches that split one, the first stays.
 */
export function withoutConditionals(text: string): string {
  if (!/#[ \t]*if\b/.test(text)) return text;
  const lines = text.split('\n');
  const blank = (from: number, until: number) => {
    for (let index = from; index < until; index++) lines[index] = ' '.repeat(lines[index]!.length);
  };
  const open: { followsBoundary: boolean; starts: number[] }[] = [];
  let previous = '';
  lines.forEach((line, index) => {
    const directive = DIRECTIVE.exec(line)?.[1];
    if (!directive) return void (previous = codeOf(line) || previous);
    blank(index, index + 1);
    if (directive === 'if') open.push({ followsBoundary: BOUNDARY.test(previous), starts: [] });
    open.at(-1)?.starts.push(index);
    const group = directive === 'endif' ? open.pop() : undefined;
    if (!group || group.starts.length < 3) return;
    const { followsBoundary, starts } = group;
    const branches = starts
      .slice(1)
      .map((end, branch) => lines.slice(starts[branch], end).map(codeOf).join(''));
    if (!followsBoundary || !branches.every(isWhole)) blank(starts[1]!, index);
  });
  return lines.join('\n');
}

function codeOf(line: string): string {
  return line.replace(/"(?:[^"\\]|\\.)*"|'.'|\/\/.*|\/\*.*|^\s*[*#].*/g, '').trim();
}

function isWhole(code: string): boolean {
  return BOUNDARY.test(code) && code.split('{').length === code.split('}').length;
}
