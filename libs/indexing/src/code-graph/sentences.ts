const MAX_LENGTH = 240;
const MIN_LENGTH = 40;

/** The first sentence of the first paragraph, or two if it is short, on one line. */
export function leadingSentences(text: string): string {
  const [paragraph = ''] = text.trim().split(/\n\s*\n/, 1);
  const line = paragraph.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const end = [...line.matchAll(/[.!?](?= \p{Lu})/gu)].find(({ index }) => index >= MIN_LENGTH)?.index;
  const lead = line.slice(0, end === undefined ? undefined : end + 1).replace(/:$/, '');
  if (lead.length > MAX_LENGTH)
    return `${lead
      .slice(0, MAX_LENGTH)
      .replace(/\s+\S*$/, '')
      .toWellFormed()}…`;
  return !lead || /[.!?。]$/.test(lead) ? lead : `${lead}.`;
}

/** `a, b, c and 4 more`. */
export function someOf(names: readonly string[], shown: number): string {
  const rest = names.length - shown;
  const parts = rest > 1 ? [...names.slice(0, shown), `${rest} more`] : names;
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('');
}
