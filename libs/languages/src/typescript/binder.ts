import { AssignedMembers } from './assigned-members';
import { all, type Asking } from './compiler/asking';
import { scriptLanguage } from './files';
import { UNKNOWN, type CompilerSymbol, type Lookup, type Meaning } from './lookup';
import type { Script } from './script';
import type { Site } from './sites';

/** Finds what each site of a file means, asking the compiler as little as it can. It lasts for one snapshot. */
export class Binder {
  private readonly assignedMembers: AssignedMembers;
  /** By module and exported name. */
  private readonly exports = new Map<string, Meaning>();

  /** A name outside `names` cannot mean one of the repository's symbols. */
  constructor(
    private readonly lookup: Lookup,
    private readonly names: { has(name: string): boolean },
  ) {
    this.assignedMembers = new AssignedMembers(lookup);
  }

  /** Sites that cannot mean a symbol of the repository are left out. */
  *bind(script: Script): Asking<Map<Site, Meaning>> {
    const firstOfKey = new Map<string, Site>();
    const firsts = new Map<Site, Site>();
    const meanings = new Map<Site, Meaning>();
    const asked: Site[] = [];
    for (const site of script.sites) {
      if (!this.mayBeOurs(site, script)) continue;
      const key = sharedKey(site, script);
      const first = key === undefined ? undefined : firstOfKey.get(key);
      if (first) {
        firsts.set(site, first);
        continue;
      }
      if (key !== undefined) firstOfKey.set(key, site);
      const meaning = this.exports.get(this.exportKey(site, script) ?? '');
      meanings.set(site, meaning ?? UNKNOWN);
      if (!meaning) asked.push(site);
    }

    const symbols = yield* this.lookup.symbolsOf(script, asked);
    const pending: Asking<void>[] = [];
    const record = (site: Site, meaning: Meaning) => {
      meanings.set(site, meaning);
      const key = this.exportKey(site, script);
      if (key) this.exports.set(key, meaning);
    };
    const { lookup } = this;
    function* settle(site: Site, symbol: CompilerSymbol): Asking<void> {
      record(site, yield* lookup.meaningOf(symbol));
    }
    asked.forEach((site, index) => {
      const meaning = lookup.remembered(symbols[index]);
      if (meaning) record(site, meaning);
      else pending.push(settle(site, symbols[index]!));
    });
    yield* all(pending);

    if (scriptLanguage(script.path) === 'javascript') {
      const open = [...meanings].filter(([site, meaning]) => isOpen(site, meaning, script));
      yield* all(open.map(([site]) => this.followAssignments(site, script, meanings)));
    }
    for (const [site, first] of firsts) meanings.set(site, meanings.get(first) ?? UNKNOWN);
    return meanings;
  }

  private *followAssignments(site: Site, script: Script, meanings: Map<Site, Meaning>): Asking<void> {
    const node = this.lookup.project.node(script, site.node);
    const expression = site.form === 'member' ? node?.parent : node;
    const definition = expression && (yield* this.assignedMembers.definitionOf(expression, script));
    if (definition) meanings.set(site, { known: true, declared: [definition], standsFor: [] });
  }

  private mayBeOurs({ name, form, role, root = '' }: Site, script: Script): boolean {
    const isMember = form === 'member' || form === 'destructured';
    if (isMember && !this.names.has(name)) return false;
    const start = isMember ? root : name;
    const imported = script.bindings.get(start) === 1 ? script.importedNames.get(start) : undefined;
    // Any other unresolved import may be ours, behind an alias that only a bundler knows.
    if (imported && this.lookup.project.isInstalled(script, imported.specifier)) return false;
    if (isMember) return true;
    if (script.importedNames.has(name) || script.table.hasName(name)) return true;
    // A local variable matters only when it is called, since it may stand for a function.
    return script.bindings.has(name) ? role === 'call' : this.names.has(name);
  }

  /** A key shared by the sites of all files that import the same thing. */
  private exportKey({ name, form }: Site, script: Script): string | undefined {
    const imported = form === 'bare' || form === 'shorthand' ? script.importedNames.get(name) : undefined;
    if (!imported?.exported || script.bindings.get(name) !== 1) return undefined;
    const { project } = this.lookup;
    return `${project.imports.fileOf(script, imported.specifier) ?? `\0${imported.specifier}`}\0${imported.exported}`;
  }
}

function isOpen({ form, name }: Site, { known, declared, standsFor }: Meaning, script: Script): boolean {
  if (form !== 'bare' && form !== 'member') return false;
  return (
    !known || (form === 'bare' && script.importedNames.has(name) && declared.length + standsFor.length === 0)
  );
}

/** A key shared by the sites of a file that must mean the same, so that the compiler is asked once. */
function sharedKey({ name, form, role, receiver }: Site, script: Script): string | undefined {
  if (form !== 'bare' && form !== 'shorthand')
    return receiver === undefined ? undefined : `${receiver}.${name}`;
  const isValue = role === 'call' || role === 'read' || role === 'write';
  return (script.bindings.get(name) ?? 0) <= 1 && (isValue || script.importedNames.has(name))
    ? name
    : undefined;
}
