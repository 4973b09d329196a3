import type { SyntaxLanguage } from './syntax/syntax-language';

// prettier-ignore
export const LANGUAGES: readonly SyntaxLanguage[] = [
];

const BY_EXTENSION = new Map(
  LANGUAGES.toReversed().flatMap((language) =>
    language.extensions.map((ending) => [ending, language] as const),
  ),
);

export function languageOf(path: string): SyntaxLanguage | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.')));
}

/** Whether resolution reads this file's text. */
export function isManifest(path: string): boolean {
  return LANGUAGES.some((language) => language.isManifest?.(path));
}
