import type { CallExpr, ExprId, MemberExpr, NameExpr, ScopeId } from '@seismo/facts/expression';
import type { FileFacts, Local, Scope } from '@seismo/facts/file-facts';
import type { ImportTarget, Layout, Rules } from '@seismo/facts/language';
import {
  append,
  Namespace,
  NOTHING_KNOWN,
  TypeDef,
  UNBOUND,
  type Binding,
  type Entity,
  type Table,
  type Target,
  type Value,
} from './model';

/** Evaluation is mutually recursive. Its parts reach each other through a unit, which remembers answers. */
export interface Evaluator {
  value(unit: Unit, id: ExprId): Value;
  type(unit: Unit, id: ExprId): Value;
  binding(unit: Unit, expression: NameExpr | MemberExpr, id: ExprId): Binding;
  targets(unit: Unit, call: CallExpr): readonly Target[];
}

/** All files of one language family. */
export class Program {
  readonly root = new Namespace();
  readonly library = new Namespace();
  readonly units: Unit[] = [];
  readonly types: TypeDef[] = [];
  readonly extensionFunctions: Table = new Map();
  /** The names of all members of types, the library's included, that are no extension functions. */
  readonly memberNames = new Set<string>();
  /** What callers pass to parameters, where `Rules.infersParameters` asks for it. */
  readonly givenValues = new Map<Local, Value>();
  /** Each language's name for the type that everything is. */
  readonly rootTypes = new Set<string | undefined>();
  /** Every declared name, and whether something outside a type has it. */
  readonly declaredNames = new Map<string, boolean>();
  /** The names of the members that extensions give to types from outside the repository. */
  readonly addedToExternalTypes = new Set<string>();
  /** Every name that an import binds. */
  readonly importedNames = new Set<string>();
  /** Whether any function takes a lambda with a receiver, which makes every name in a lambda a question. */
  hasReceiverLambdas = false;
  /** How many evaluations, and how many imports, are under way. */
  depth = 0;
  openImports = 0;
  private readonly externalTypes = new Map<string, TypeDef>();

  constructor(readonly evaluator: Evaluator) {}

  libraryEntities(name: string): Entity[] | undefined {
    const { members } = this.library;
    return members.get(name) ?? members.get(name.slice(name.lastIndexOf('.') + 1));
  }

  externalType(name: string): TypeDef {
    let type = this.externalTypes.get(name);
    if (!type) {
      type = this.libraryEntities(name)?.find((entity) => entity.type)?.type ?? new TypeDef(name, 'opaque');
      this.externalTypes.set(name, type);
    }
    return type;
  }
}

/** What is in one scope, keyed for lookup. */
export interface ScopeIndex {
  readonly scope: Scope;
  namespace?: Namespace;
  type?: TypeDef;
  /** The declarations of a function or block. */
  members?: Table;
  locals?: Map<string, Local[]>;
  imports?: Map<string, number[]>;
  wildcards?: number[];
  /** Lookups that reached this namespace scope. */
  cache?: Map<string, Binding | undefined>;
}

const MAX_DEPTH = 160;
const NO_TARGETS: readonly Target[] = [];

/** One file during resolution. Its facts are never changed. */
export class Unit {
  readonly entities: Entity[];
  readonly scopes: ScopeIndex[];
  readonly importBindings = new Map<string, Binding | undefined>();
  private readonly importTargets: ImportTarget[] = [];
  private values: (Value | undefined)[] = [];
  private types: (Value | undefined)[] = [];
  private bindings: (Binding | undefined)[] = [];
  private callTargets: (readonly Target[] | undefined)[] = [];

  constructor(
    readonly program: Program,
    readonly facts: FileFacts,
    readonly rules: Rules,
    /** Absent for the library. */
    readonly layout?: Layout,
  ) {
    this.entities = facts.declarations.map((declaration) => ({
      unit: this,
      declaration,
      type: undefined,
      owner: undefined,
      namesakes: [],
    }));
    this.scopes = facts.scopes.map((scope) => {
      const locals = scope.locals && new Map<string, Local[]>();
      if (locals) for (const local of scope.locals!) append(locals, local.name, local);
      return {
        scope,
        locals,
        namespace: undefined,
        type: undefined,
        members: undefined,
        imports: undefined,
        wildcards: undefined,
        cache: undefined,
      };
    });
  }

  get path(): string {
    return this.facts.path;
  }

  value(id: ExprId | undefined): Value {
    if (id === undefined || id < 0) return NOTHING_KNOWN;
    return this.values[id] ?? this.remember(this.values, id, NOTHING_KNOWN, (e) => e.value(this, id));
  }

  /** A value of the written type. */
  type(id: ExprId | undefined): Value {
    if (id === undefined || id < 0) return NOTHING_KNOWN;
    return this.types[id] ?? this.remember(this.types, id, NOTHING_KNOWN, (e) => e.type(this, id));
  }

  binding(id: ExprId): Binding {
    const expression = this.facts.expressions[id];
    if (expression?.kind === 'generic') return this.binding(expression.of);
    if (expression?.kind !== 'name' && expression?.kind !== 'member') return UNBOUND;
    return (
      this.bindings[id] ?? this.remember(this.bindings, id, UNBOUND, (e) => e.binding(this, expression, id))
    );
  }

  targets(id: ExprId): readonly Target[] {
    const call = this.facts.expressions[id];
    if (call?.kind !== 'call') return NO_TARGETS;
    return (
      this.callTargets[id] ?? this.remember(this.callTargets, id, NO_TARGETS, (e) => e.targets(this, call))
    );
  }

  importTarget(index: number): ImportTarget {
    return (this.importTargets[index] ??= this.layout!.resolveImport(this.facts.imports[index]!, this.facts));
  }

  /** The scope and those around it, innermost first. */
  outwards(start: ScopeId): ScopeIndex[] {
    const chain: ScopeIndex[] = [];
    for (let index = this.scopes[start]; index; index = this.scopes[index.scope.parent ?? -1])
      chain.push(index);
    return chain;
  }

  /** Drops every answer, because the tables that they were read from have grown. */
  forget(): void {
    [this.values, this.types, this.bindings, this.callTargets] = [[], [], [], []];
    this.importBindings.clear();
    for (const index of this.scopes) index.cache = undefined;
  }

  /** A question that depends on its own answer, or nests too deep, gets `meanwhile`. */
  private remember<T>(
    memo: (T | undefined)[],
    id: ExprId,
    meanwhile: T,
    compute: (evaluator: Evaluator) => T,
  ): T {
    const { program } = this;
    if (program.depth >= MAX_DEPTH) return meanwhile;

    // Sized at once, since an array that grows with gaps turns into a slow dictionary.
    if (!memo.length) memo.length = this.facts.expressions.length;
    memo[id] = meanwhile;
    program.depth++;
    const answer = compute(program.evaluator);
    program.depth--;
    return (memo[id] = answer);
  }
}
