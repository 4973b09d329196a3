import type { Layout } from '@seismo/facts/language';

/** Packages are declared, so folders matter only where two build modules declare the same name. */
export function jvmLayout(): Layout {
  return {
    moduleOf: () => [],
    resolveImport: ({ path }) => ({ kind: 'absolute', path }),
    sees(from, to) {
      const [user, owner] = [sourceSetOf(from), sourceSetOf(to)];
      return (
        user.module === owner.module && (user.name === owner.name || /^(main|commonMain)$/.test(owner.name))
      );
    },
  };
}

/** Maven and Gradle both keep a module's code in `src/NAME`. */
function sourceSetOf(path: string): { module: string; name: string } {
  const match = /(?:^|\/)src\/(?:([^/]+)\/(?:java|kotlin)\/)?/.exec(path);
  return { module: path.slice(0, match?.index ?? 0), name: match?.[1] ?? 'main' };
}
