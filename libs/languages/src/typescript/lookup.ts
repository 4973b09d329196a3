import type { Node } from 'typescript-native/ast';
import type { SymbolResponse } from 'typescript-native/proto';
import { SymbolFlags } from 'typescript-native/sync';
import { compareText } from '@seismo/common/collections';
import { all, ask, type Asking } from './compiler/asking';
import { unmounted } from './files';
import type { Project } from './project';
import type { Script } from './script';
import type { Mention } from './sites';
import type { Declared } from './symbol-table';
import { nodeIndex } from './syntax';

/** What a name means. */
export interface Meaning {
  /** False when the compiler knows nothing of it. */
  known: boolean;
  declared: Declared[];
  /** The definitions that it stands for, as `a` does for `b` after `const a = b`. */
  standsFor: Declared[];
}

export const UNKNOWN: Meaning = { known: false, declared: [], standsFor: [] };

export type CompilerSymbol = Omit<SymbolResponse, 'reference'> & { reference: { id: number } };

export interface Place {
  script: Script;
  node: number;
}

const MAX_HOLDERS = 64;
// A declaration is named as `node.kind.#file.path`.
const HANDLE = /^(\d+)\.\d+\.#\d+\.(.*)$/s;

const isNamed = ({ form }: Mention) => form === 'bare' || form === 'member';
const identityOf = ({ declarations }: CompilerSymbol) => declarations?.join() ?? '';

/** Turns the compiler's symbols into ours. It lasts for one snapshot. */
export class Lookup {
  private readonly meanings = new Map<string, Meaning>();

  constructor(readonly project: Project) {}

  *symbolsOf(script: Script, mentions: readonly Mention[]): Asking<(CompilerSymbol | undefined)[]> {
    const { compiler } = this.project;
    const locations = mentions.filter(isNamed).map(({ node }) => compiler.location(script.path, node));
    const named =
      locations.length > 0 ? yield* ask('getSymbolsAtLocations', { ...compiler.scope, locations }) : [];
    // When the compiler fails on the whole list, asking one at a time loses only the name at fault.
    const alone = mentions.filter((mention) => !named || !isNamed(mention));
    const others = yield* all(alone.map((mention) => this.symbolOf(script, mention)));
    let [nextNamed, nextOther] = [0, 0];
    return mentions.map(
      (mention) => (named && isNamed(mention) ? named[nextNamed++] : others[nextOther++]) ?? undefined,
    );
  }

  symbolAt(script: Script, name: Node): Asking<CompilerSymbol | undefined> {
    return this.symbolOf(script, { node: nodeIndex(name), name: '', form: 'bare' });
  }

  *symbolOf({ path }: Script, mention: Mention): Asking<CompilerSymbol | undefined> {
    const { compiler } = this.project;
    const place = { ...compiler.scope, location: compiler.location(path, mention.node) };
    if (isNamed(mention)) return yield* ask('getSymbolAtLocation', place);
    if (mention.form === 'shorthand') return yield* ask('getShorthandAssignmentValueSymbol', place);
    const type = yield* ask('getTypeAtLocation', place);
    return (
      type && (yield* ask('getPropertyOfType', { ...compiler.scope, type: type.id, name: mention.name }))
    );
  }

  /** What an imported or exported name leads to; any other symbol is itself. */
  *unaliased(symbol: CompilerSymbol | undefined): Asking<CompilerSymbol | undefined> {
    if (!symbol || !(symbol.flags & SymbolFlags.Alias)) return symbol;
    const { reference } = symbol as SymbolResponse;
    return yield* ask('getAliasedSymbol', { ...this.project.compiler.scope, symbol: reference });
  }

  /** Its declarations in the repository. */
  placesOf(symbol: CompilerSymbol | undefined): Place[] {
    return (symbol?.declarations ?? []).flatMap((handle) => {
      const [, node, path = ''] = HANDLE.exec(handle) ?? [];
      const script = this.project.scripts.get(unmounted(path) ?? '');
      return script ? [{ script, node: Number(node) }] : [];
    });
  }

  /** The meaning, if it needs no further question. */
  remembered(symbol: CompilerSymbol | undefined): Meaning | undefined {
    return symbol ? this.meanings.get(identityOf(symbol)) : UNKNOWN;
  }

  *meaningOf(symbol: CompilerSymbol): Asking<Meaning> {
    const target = yield* this.unaliased(symbol);
    const meaning = this.remembered(target) ?? (yield* this.follow(target!));
    if (target) this.meanings.set(identityOf(target), meaning);
    if (symbol.declarations?.length) this.meanings.set(identityOf(symbol), meaning);
    return meaning;
  }

  private *follow(symbol: CompilerSymbol): Asking<Meaning> {
    const places = this.placesOf(symbol);
    const own = places.length;
    const seen = new Set([identityOf(symbol)]);
    for (const { script, node } of places) {
      const held = seen.size < MAX_HOLDERS ? script.held.get(node) : undefined;
      const next = held && (yield* this.unaliased(yield* this.symbolOf(script, held)));
      if (!next || seen.has(identityOf(next))) continue;
      seen.add(identityOf(next));
      places.push(...this.placesOf(next));
    }
    const declaredAt = (some: Place[]) => [
      ...new Set(some.flatMap(({ script, node }) => script.table.byNode.get(node) ?? [])),
    ];
    return {
      known: Boolean(symbol.declarations?.length),
      declared: declaredAt(places.slice(0, own)).sort(byPlace),
      standsFor: declaredAt(places.slice(own)).sort(byPlace),
    };
  }
}

const byPlace = (a: Declared, b: Declared) =>
  compareText(a.path, b.path) || compareText(a.ref.key, b.ref.key);
