import { SyntaxKind, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import type { Checker } from 'typescript-native/sync';
import { AssignedMembers } from './assigned-members';
import type { Compiler } from './compiler';
import { scriptLanguage } from './files';
import { Lookup, UNKNOWN, type Asking, type Meaning } from './lookup';
import type { Script } from './scan';
import type { Site } from './sites';
import { hasModifier, nodeIndex } from './syntax';

/** Finds what each site of a file means, asking the compiler as little as it can. */
export class Binder {
  private readonly lookup: Lookup;
  private readonly assignedMembers: AssignedMembers;
  /** A name outside this set cannot mean one of the repository's symbols. */
  private readonly names = new Set(['super', 'default']);

  constructor(
    private readonly compiler: Compiler,
    private readonly checker: Checker,
    scripts: ReadonlyMap<string, Script>,
  ) {
    this.lookup = new Lookup(checker, scripts);
    this.assignedMembers = new AssignedMembers(this.lookup, ({ path }, specifier) =>
      scripts.get(compiler.importedFile({ importer: path, specifier }) ?? ''),
    );
    for (const { table, aliases } of scripts.values()) {
      for (const { symbol } of table.byKey.values()) this.names.add(symbol.name);
      for (const alias of aliases) this.names.add(alias);
    }
  }

  bind(script: Script): Map<Site, Meaning> {
    const groups = new Map<string | Site, [Site, ...Site[]]>();
    for (const site of script.sites) {
      if (!this.mayBeOurs(site, script)) continue;
      const key = sharedKey(site, script) ?? site;
      const group = groups.get(key);
      if (group) group.push(site);
      else groups.set(key, [site]);
    }

    const asked = [...groups.values()].map(([first]) => first);
    const named = asked.filter(({ form }) => form === 'bare' || form === 'member');
    const symbols = named.length > 0 ? this.checker.getSymbolAtLocation(named.map(({ node }) => node)) : [];
    const meanings = new Map<Site, Meaning>();
    const pending: Asking<void>[] = [];
    let next = 0;
    for (const site of asked) {
      const isNamed = named[next] === site;
      const symbol = isNamed ? symbols[next++] : undefined;
      const cached = symbol && this.lookup.meanings.get(symbol);
      if (cached?.known) meanings.set(site, cached);
      else pending.push(this.settle(site, script, isNamed && { symbol }, meanings));
    }
    if (pending.length > 0) this.compiler.api.batch(...pending);

    for (const [first, ...rest] of groups.values()) {
      for (const site of rest) meanings.set(site, meanings.get(first) ?? UNKNOWN);
    }
    return meanings;
  }

  private *settle(
    site: Site,
    script: Script,
    found: { symbol: Parameters<Lookup['meaningOf']>[0] } | false,
    meanings: Map<Site, Meaning>,
  ): Asking<void> {
    let meaning = yield* this.lookup.meaningOf(
      found ? found.symbol : yield* this.lookup.symbolBehind(site.node),
    );
    const isImported = site.form === 'bare' && script.importedNames.has(site.name);
    const isOpen = !meaning.known || (isImported && meaning.declared.length + meaning.standsFor.length === 0);
    if (isOpen && found && scriptLanguage(script.path) === 'javascript') {
      const expression = site.form === 'member' ? site.node.parent : site.node;
      const definition = yield* this.assignedMembers.definitionOf(expression, script);
      if (definition) meaning = { known: true, declared: [definition], standsFor: [] };
    }
    meanings.set(site, meaning);
  }

  private mayBeOurs({ name, form, role }: Site, script: Script): boolean {
    if (form === 'member' || form === 'destructured') return this.names.has(name);
    if (script.importedNames.has(name) || script.table.hasName(name)) return true;
    // A local variable matters only when it is called, since it may stand for a function.
    return script.bindings.has(name) ? role === 'call' : this.names.has(name);
  }
}

/** A key shared by the sites of a file that must mean the same, so that the compiler is asked once. */
function sharedKey({ node, name, form, role }: Site, script: Script): string | undefined {
  if (form === 'bare' || form === 'shorthand') {
    const isValue = role === 'call' || role === 'read' || role === 'write';
    return (script.bindings.get(name) ?? 0) <= 1 && (isValue || script.importedNames.has(name))
      ? name
      : undefined;
  }
  const { parent } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.expression.kind !== SyntaxKind.ThisKeyword)
    return undefined;
  const member = enclosingClassMember(parent);
  return (
    member && `${nodeIndex(member.parent)}${hasModifier(member, SyntaxKind.StaticKeyword) ? '.' : '#'}${name}`
  );
}

function enclosingClassMember(node: Node): Node | undefined {
  for (let holder = node.parent; holder.kind !== SyntaxKind.SourceFile; holder = holder.parent) {
    if (ts.isClassLikeDeclaration(holder.parent)) return holder;
    if (ts.isFunctionLikeDeclaration(holder) && !ts.isArrowFunction(holder)) break;
  }
  return undefined;
}
