const COMMENT_LINE = /^\s*(\/\/|\/?\*)/;

/** What the grammar stumbles on, though it changes no name's meaning. */
const SKIPPED = new RegExp(
  [
    // It has no `#if` among members, so every branch is read.
    String.raw`^\s*#(if|elseif|else|endif)\b.*`,
    // After these, it takes an `if`'s body for a trailing closure.
    String.raw`(?<![\w.])(try[?!]?|unsafe|await(?=.*\{$)(?<=\b(if|while|switch|for) .{0,200}))(?= +(?!(in|as|is) )[A-Za-z_])`,
    String.raw`(?<=(:|->) )sending(?= )`,
    String.raw`#(?=_sourceLocation|isolation)`,
    // It reads the type arguments in `A.B<T>(x)` and `A<T>.b` as comparisons.
    String.raw`<(?<=\.[A-Z]\w*<)[A-Z][\w., ]*>(?=\()|<(?<=\w<)[A-Z][\w., ]*>(?=\.[a-z])`,
  ].join('|'),
  'g',
);
/** It takes the `??` in `a as? T ?? b` for part of the type. `+` gives the same type. */
const COALESCED_CAST = /(\bas\? [\w.[\]: ]{1,60} )\?\?/g;

export function prepareSwift(text: string): string {
  const prepared = (line: string): string =>
    line.replace(SKIPPED, (found) => ' '.repeat(found.length)).replace(COALESCED_CAST, '$1+ ');
  return text.replace(/.+/g, (line) => (COMMENT_LINE.test(line) ? line : prepared(line)));
}
