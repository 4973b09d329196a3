import { php } from './php/php';
import { ruby } from './ruby/ruby';
import { solidity } from './solidity/solidity';
import { swift } from './swift/swift';
import { csharp } from './csharp/csharp';
import { java } from './java/java';
import { kotlin } from './kotlin/kotlin';
import { go } from './go/go';
import { python } from './python/python';
import { c, cpp } from './c-family/c-family';
import { rust } from './rust/rust';
import type { SyntaxLanguage } from './syntax/syntax-language';

// prettier-ignore
export const LANGUAGES: readonly SyntaxLanguage[] = [
  python,
  go,
  php,
  ruby,
  solidity,
  swift,
  java,
  kotlin,
  csharp,
  rust,
  c,
  cpp,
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
