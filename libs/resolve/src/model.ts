import type { Via } from '@seismo/facts/analysis';
import type { ExprId, ScopeId } from '@seismo/facts/expression';
import type { Base, Declaration, Local, TypeParameter } from '@seismo/facts/file-facts';
import type { Unit } from './unit';

/** A declaration in its file. */
export interface Entity {
  readonly unit: Unit;
  readonly declaration: Declaration;
  /** The type that it declares. */
  type?: TypeDef;
  /** The type that it is a member of. */
  owner?: TypeDef;
  /** Every declaration of its name in its scope, itself included. */
  namesakes: readonly Entity[];
}

export type Table = Map<string, Entity[]>;

export interface ScopeRef {
  readonly unit: Unit;
  readonly scope: ScopeId;
}

export interface ImportRef {
  readonly unit: Unit;
  readonly index: number;
}

export class Namespace {
  readonly children = new Map<string, Namespace>();
  readonly members: Table = new Map();
  readonly reexports = new Map<string, ImportRef[]>();
  readonly wildcardReexports: ImportRef[] = [];
  readonly units: Unit[] = [];

  constructor(readonly parent?: Namespace) {}

  descend(path: readonly string[]): Namespace {
    return path.reduce<Namespace>((namespace, name) => {
      let child = namespace.children.get(name);
      if (!child) namespace.children.set(name, (child = new Namespace(namespace)));
      return child;
    }, this);
  }
}

/** One type, however many parts and extensions declare it. Nothing is known of an `opaque` one's members. */
export class TypeDef {
  readonly parts: Entity[] = [];
  /** Its bodies and extensions. */
  readonly scopes: ScopeRef[] = [];
  readonly members: Table = new Map();
  readonly constructors: Entity[] = [];
  ancestors?: Ancestor[];

  constructor(
    readonly name: string,
    readonly origin: 'repository' | 'library' | 'opaque',
  ) {}
}

export interface Ancestor {
  type: TypeDef;
  /** In terms of the descendant's own type parameters. */
  args: readonly Value[];
  depth: number;
  relation?: Base['relation'];
}

export interface Instance {
  kind: 'instance';
  type: TypeDef;
  args: readonly Value[];
  /** Written as `Self`: stands for whichever subtype receives the call. */
  isSelf?: true;
  /** `super`: members are looked up from the bases on. */
  isSuper?: true;
}

export interface Signature {
  kind: 'signature';
  parameters: readonly Value[];
  returns: Value;
  receiver?: Value;
}

export interface Functions {
  kind: 'functions';
  candidates: readonly Entity[];
  /** The instance or class that they were found on. */
  receiver?: Value;
  typeArguments?: readonly Value[];
}

/**
 * Something outside the repository, and what comes of it.
 * - `named`: `name` is its own. Otherwise `name` is where it came from.
 * - `derived`: a member or result that is surely external too.
 * - `carrier`: external, but it has been given something of ours and may hand it back.
 * - `unsure`: what a carrier gave.
 */
export interface External {
  kind: 'external';
  name: string;
  certainty: 'named' | 'derived' | 'carrier' | 'unsure';
}

/** What an expression evaluates to. A written type evaluates to a value of that type. */
export type Value =
  | Instance
  | Signature
  | Functions
  | External
  | { kind: 'unknown' }
  | { kind: 'namespace'; namespace: Namespace }
  /** The type itself, as a value. `of` is one of its instances. */
  | { kind: 'class'; of: Value }
  | { kind: 'variable'; parameter: TypeParameter; unit: Unit }
  | { kind: 'lambda'; unit: Unit; id: ExprId }
  | { kind: 'tuple'; items: readonly Value[] }
  | { kind: 'union'; options: readonly Value[] };

export const NOTHING_KNOWN: Value = { kind: 'unknown' };

/** What a name was found to mean. */
export interface Binding {
  value: Value;
  entities: readonly Entity[];
  via: Via;
  /** A name written as a property's has led to its accessor, which is therefore called. */
  callsAccessor?: true;
  /** For a local or parameter, where it was bound. */
  local?: ScopeRef & { local: Local };
}

export const UNBOUND: Binding = { value: NOTHING_KNOWN, entities: [], via: 'scope' };

export function bindingTo(value: Value, via: Via = 'scope'): Binding {
  return { value, entities: UNBOUND.entities, via };
}

/** Which declarations a lookup accepts. */
export type Want = 'any' | 'type' | 'call' | 'value';

/** The functions or constructors that a call may run. */
export interface Target {
  entity: Entity;
  receiver?: Value;
  typeArguments?: readonly Value[];
}

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): V[] {
  let list = map.get(key);
  if (list) list.push(value);
  else map.set(key, (list = [value]));
  return list;
}

export function isCallable({ declaration: { role } }: Entity): boolean {
  return role === 'function' || role === 'constructor';
}
