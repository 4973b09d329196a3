import type { Access, Reference, SymbolKind, UnboundCall } from '@seismo/facts/analysis';
import type { Meaning } from './lookup';
import { DECLARATION_FILE, type Project } from './project';
import type { Script } from './script';
import type { Site } from './sites';
import type { Declared } from './symbol-table';

const TYPES = new Set<SymbolKind>(['class', 'interface', 'type', 'enum']);
const CALLABLE = new Set<SymbolKind>(['function', 'method', 'class']);

export interface References {
  references: Reference[];
  /** Where in the text each reference ends. */
  ends: number[];
  unboundCalls: UnboundCall[];
}

/** A file's bound sites as edges, and its calls that stay unknown. */
export function referencesOf(
  script: Script,
  meanings: ReadonlyMap<Site, Meaning>,
  project: Project,
): References {
  const found: References = { references: [], ends: [], unboundCalls: [] };
  for (const site of script.sites) {
    const meaning = meanings.get(site);
    if (!meaning) continue;
    const targets = new Set<Declared>();
    for (const target of targetsOf(site, meaning)) {
      for (const each of reached(target, site, script, project)) targets.add(each);
    }
    for (const target of targets) {
      const edge = edgeTo(target, site, script);
      if (edge.type === 'USES' && target === site.from) continue;
      found.references.push(edge);
      found.ends.push(site.end);
    }
    const isOpen = !meaning.known || meaning.declared.length > 0;
    if (site.role === 'call' && isOpen && targets.size === 0)
      found.unboundCalls.push({ name: site.name, line: site.line });
  }
  return found;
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
  const { layout } = project.imports;
  const { qualifiedName, key } = target.symbol;
  const isGlobal =
    site.form !== 'member' && site.form !== 'destructured' && !script.importedNames.has(site.name);
  if (isGlobal && site.name === qualifiedName) {
    const own = script.table.byKey.get(key);
    if (own) return [own];
    const elsewhere = layout.configOf(target.path) !== layout.configOf(script.path);
    if (elsewhere && !script.bindings.has(site.name) && !DECLARATION_FILE.test(target.path)) return [];
  }
  const implementation = project.describedBy(target.path)?.table.byKey.get(qualifiedName);
  return implementation && implementation !== target ? [target, implementation] : [target];
}

function edgeTo({ symbol, ref: to }: Declared, { role, from, line }: Site, script: Script): Reference {
  const edge = (type: Reference['type'], source = from?.symbol.key): Reference => ({
    type,
    from: source,
    to,
    line,
    via: 'compiler',
  });
  const use = (access: Access): Reference => ({
    type: 'USES',
    from: from?.symbol.key,
    to,
    line,
    via: 'compiler',
    access,
  });
  switch (role) {
    case 'call':
      return edge('CALLS');
    case 'extends':
    case 'implements':
      return from && TYPES.has(from.symbol.kind)
        ? edge(role === 'extends' ? 'EXTENDS' : 'IMPLEMENTS')
        : use('type');
    case 'injects': {
      const owner = script.table.byKey.get(from?.symbol.parent ?? '')?.symbol;
      const isDependency =
        symbol.kind === 'class' || symbol.kind === 'interface' || symbol.kind === 'constant';
      return owner && isDependency ? edge('INJECTS', owner.key) : use('type');
    }
    case 'read':
      return use(CALLABLE.has(symbol.kind) ? 'value' : 'read');
    default:
      return use(role);
  }
}
