import type { Access, FileAnalysis, Reference, SymbolKind, UnboundCall } from '@seismo/facts/analysis';
import type { Compiler } from './compiler';
import type { Meaning } from './lookup';
import type { Script } from './scan';
import type { Site } from './sites';
import type { Declared } from './symbol-table';
import { chainRoot, lineAt, plainName } from './syntax';

const TYPES = new Set<SymbolKind>(['class', 'interface', 'type', 'enum']);
const CALLABLE = new Set<SymbolKind>(['function', 'method', 'class']);
const DECLARATION_FILE = /\.d\.([cm]?)ts$/;

export interface Project {
  compiler: Compiler;
  scripts: ReadonlyMap<string, Script>;
}

/** The JavaScript file that a declaration file describes. */
export function describedBy(path: string, { scripts }: Project): Script | undefined {
  return DECLARATION_FILE.test(path) ? scripts.get(path.replace(DECLARATION_FILE, '.$1js')) : undefined;
}

/** A file's bound sites as edges, and its calls that stay unknown. */
export function referencesOf(
  script: Script,
  meanings: ReadonlyMap<Site, Meaning>,
  project: Project,
): Pick<FileAnalysis, 'references' | 'unboundCalls'> {
  const references: Reference[] = [];
  const unboundCalls: UnboundCall[] = [];
  for (const site of script.sites) {
    const meaning = meanings.get(site);
    if (!meaning) continue;
    const targets = targetsOf(site, meaning).flatMap((target) => reached(target, site, script, project));
    const line = () => lineAt(script.source, site.node.end);
    for (const target of targets) {
      const edge = edgeTo(target, site, script);
      const to = { path: target.path, key: target.symbol.key };
      if (edge.type !== 'USES' || target !== site.from)
        references.push({ ...edge, to, line: line(), via: 'compiler' });
    }
    const isOpen = !meaning.known || meaning.declared.length > 0;
    if (site.role === 'call' && isOpen && targets.length === 0 && !leavesRepository(site, script, project)) {
      unboundCalls.push({ name: site.name, line: line() });
    }
  }
  return { references, unboundCalls };
}

/** Of the declarations that share a name, such as a constant and its type, those that the site can mean. */
function targetsOf({ role }: Site, { declared, standsFor }: Meaning): Declared[] {
  const wantsType = role === 'type' || role === 'implements' || role === 'injects' || role === 'extends';
  const fitting = declared.filter(({ symbol: { kind } }) =>
    wantsType ? TYPES.has(kind) : kind !== 'interface' && kind !== 'type',
  );
  const named = fitting.length > 0 ? fitting : declared;
  const follows = role === 'call' || named.length === 0;
  const behind = follows
    ? standsFor.filter(({ symbol }) => role !== 'call' || CALLABLE.has(symbol.kind))
    : [];
  return behind.length > 0 ? [...new Set([...named, ...behind])] : named;
}

/** Corrects the compiler's one program: scripts share globals only within a project, and declarations have bodies. */
function reached(target: Declared, site: Site, script: Script, project: Project): Declared[] {
  if (target.path === script.path) return [target];
  const { compiler, scripts } = project;
  const { qualifiedName, key } = target.symbol;
  const isGlobal =
    site.form !== 'member' && site.form !== 'destructured' && !script.importedNames.has(site.name);
  if (isGlobal && site.name === qualifiedName) {
    const own = script.table.byKey.get(key);
    if (own) return [own];
    const elsewhere = compiler.configOf(target.path) !== compiler.configOf(script.path);
    if (elsewhere && !script.bindings.has(site.name) && !DECLARATION_FILE.test(target.path)) return [];
  }
  const described = target.ambientModule
    ? scripts.get(compiler.importedFile({ importer: script.path, specifier: target.ambientModule }) ?? '')
    : describedBy(target.path, project);
  const implementation = described?.table.byKey.get(qualifiedName);
  return implementation && implementation !== target ? [target, implementation] : [target];
}

function edgeTo(
  { symbol }: Declared,
  { role, from }: Site,
  script: Script,
): Pick<Reference, 'type' | 'from' | 'access'> {
  const source = from?.symbol.key;
  const use = (access: Access) => ({ type: 'USES' as const, from: source, access });
  const inType = from !== undefined && TYPES.has(from.symbol.kind);
  switch (role) {
    case 'call':
      return { type: 'CALLS', from: source };
    case 'extends':
    case 'implements':
      return inType ? { type: role === 'extends' ? 'EXTENDS' : 'IMPLEMENTS', from: source } : use('type');
    case 'injects': {
      const owner = script.table.byKey.get(from?.symbol.parent ?? '')?.symbol;
      const isDependency =
        symbol.kind === 'class' || symbol.kind === 'interface' || symbol.kind === 'constant';
      return owner && isDependency ? { type: 'INJECTS', from: owner.key } : use('type');
    }
    case 'read':
      return use(CALLABLE.has(symbol.kind) ? 'value' : 'read');
    default:
      return use(role);
  }
}

/** Whether the call starts from a package that is not in the repository. */
function leavesRepository({ node, form }: Site, script: Script, { compiler }: Project): boolean {
  const specifier = script.importedNames.get(
    plainName(chainRoot(form === 'member' ? node.parent : node)) ?? '',
  );
  // A bare name from an unresolved module may be ours, behind an alias that only a bundler knows.
  if (!specifier || !/^(?:@?\w)/.test(specifier)) return false;
  return form === 'member' && !compiler.importedFile({ importer: script.path, specifier });
}
