import { isManifest, languageOf } from './registry';
import { isScript, isScriptManifest } from './typescript/files';

const MODULE_MARKER =
  /(?:^|\/)(?:package\.json|go\.mod|Cargo\.toml|pyproject\.toml|setup\.py|pom\.xml|build\.gradle(?:\.kts)?|composer\.json|Package\.swift|foundry\.toml|[^/]+\.(?:csproj|gemspec|module\.ts))$/;

export const isCodeFile = (path: string): boolean => isScript(path) || languageOf(path) !== undefined;

/** The ending of a file that can call indexed code, but is not read. */
export const unreadEnding = (path: string): string | undefined =>
  /\.(?:vue|svelte|astro|razor|cshtml|haml|slim|jbuilder)$/.exec(path)?.[0];

/** Whether resolution reads the file's text. */
export const isAnyManifest = (path: string): boolean => isScriptManifest(path) || isManifest(path);

/** Whether the file makes its folder a module: a package's manifest or a framework's module. */
export const marksModule = (path: string): boolean => MODULE_MARKER.test(path);
