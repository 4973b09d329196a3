import { groupBy } from '@seismo/common/collections';
import type { SourceTree } from '@seismo/facts/source-tree';
import { cached, LIBRARY, nearest, type Project } from './project';
import { dottedName, sumOf, type Term } from './term';

/** Declarations of the languages that have namespaces, generic classes and annotations. */
export interface TypesFile {
  /** Dotted names of types, or of whole namespaces. */
  imports: string[];
  types: TypeFacts[];
}

export interface Annotated {
  name: string;
  line: number;
  /** Each as a call. */
  annotations: Term[];
  modifiers: string[];
}

export interface TypeFacts extends Annotated {
  kind: 'class' | 'interface' | 'enum' | 'struct';
  /** With the enclosing types. */
  namespace: string;
  endLine: number;
  typeParameters: string[];
  bases: Term[];
  members: MemberFacts[];
}

export interface MemberFacts extends Annotated {
  kind: 'field' | 'property' | 'method' | 'constant';
  type: Term;
  /** A constant's value, or a method as a lambda. */
  value?: Term;
}

export interface DeclaredType extends TypeFacts {
  path: string;
  members: Member[];
}

export interface Member extends MemberFacts {
  path: string;
}

/** A written type, with the class in which its names are looked up. */
export interface TypeUse {
  term: Term;
  from: DeclaredType;
  /** What that class's type parameters stand for. */
  bound?: Map<string, TypeUse>;
}

export interface Ancestor {
  type: DeclaredType;
  bound: Map<string, TypeUse>;
}

export const annotationOn = (target: Pick<Annotated, 'annotations'>, ...names: string[]): Term | undefined =>
  target.annotations.find((each) => names.includes(each.name ?? ''));

/** Replaces a type parameter with what it stands for. */
export function substituted(use: TypeUse): TypeUse {
  const given = use.term.of ? undefined : use.bound?.get(use.term.name ?? '');
  return given ? substituted(given) : use;
}

export function typeArgument(use: TypeUse, at: number): TypeUse | undefined {
  const term = use.term.types?.at(at);
  return term && substituted({ ...use, term });
}

/** Which files declare a name, found without parsing them. */
const declaringFiles = cached<SourceTree, Map<string, Map<string, { path: string }[]>>>(() => new Map());

function scan(tree: SourceTree, files: RegExp): Map<string, { path: string }[]> {
  const found = tree.paths
    .filter((path) => files.test(path))
    .flatMap((path) =>
      [
        ...(tree.read(path) ?? '').matchAll(/\b(?:class|record|enum|struct|interface|object)(?=\s+(\w+))/g),
      ].map(([, name]) => ({ name: name!, path })),
    );
  return groupBy(found, ({ name }) => name);
}

export class TypeIndex<File extends TypesFile = TypesFile> {
  private readonly declaring: Map<string, { path: string }[]>;
  private readonly byName = new Map<string, DeclaredType[]>();

  constructor(
    readonly project: Project<File>,
    files: RegExp,
    /** Imports that a file has without writing them. */
    private readonly impliedImports: (path: string) => string[] = () => [],
  ) {
    const scans = declaringFiles(project.tree)!;
    this.declaring = scans.get(files.source) ?? scan(project.tree, files);
    scans.set(files.source, this.declaring);
  }

  markedTypes(): DeclaredType[] {
    const found = this.project.files.flatMap(({ path, facts }) =>
      facts.types.flatMap(
        ({ name, namespace }) =>
          nearest(
            this.named(name).filter((each) => each.namespace === namespace),
            path,
          ) ?? [],
      ),
    );
    return [...new Set(found)];
  }

  resolve(use: TypeUse | undefined): DeclaredType | undefined {
    if (!use) return undefined;
    const { term, from } = substituted(use);
    const written = dottedName(term);
    const imports = [...(this.project.read(from.path)?.imports ?? []), ...this.impliedImports(from.path)];
    const scopes = `${from.namespace}.${from.name}`
      .split('.')
      .map((_, at, parts) => parts.slice(0, parts.length - at).join('.'));
    const exact = imports
      .filter((each) => each.endsWith(`.${written.split('.')[0]}`))
      .map((each) => each.slice(0, each.lastIndexOf('.')));
    const all = this.named(term.name ?? '').filter(
      (each) => !term.types || each.typeParameters.length === term.types.length,
    );
    const arityFits = all.filter((each) => each.typeParameters.length === (term.types?.length ?? 0));
    const candidates = arityFits[0] ? arityFits : all;
    for (const scope of [...exact, ...scopes, ...imports, '']) {
      const full = `.${scope}.${written}`.replace(/^\.+/, '');
      const found = nearest(
        candidates.filter((each) => `${each.namespace}.${each.name}`.replace(/^\./, '') === full),
        from.path,
      );
      if (found) return found;
    }
    // Not every import is in the source. But one that names this very type shows that it is a package's.
    const visible = candidates.filter(
      (each) =>
        each.path === LIBRARY || (!exact[0] && `.${each.namespace}.${each.name}`.endsWith(`.${written}`)),
    );
    return nearest(visible, from.path);
  }

  /** The type, then its base classes as far as they are known. */
  ancestors(type: DeclaredType, bound = new Map<string, TypeUse>(), below: DeclaredType[] = []): Ancestor[] {
    const self = { type, bound };
    const use = type.bases[0] && { term: type.bases[0], from: type, bound };
    const base = this.resolve(use);
    if (!use || base?.kind !== 'class' || base === type || below.includes(base)) return [self];
    return [self, ...this.ancestors(base, this.bind(base, use), [...below, type])];
  }

  bind(type: DeclaredType, use: TypeUse): Map<string, TypeUse> {
    return new Map(
      type.typeParameters.flatMap((name, at) =>
        typeArgument(use, at) ? [[name, typeArgument(use, at)!] as const] : [],
      ),
    );
  }

  /** A term with its constants replaced by their values. */
  constant(term: Term | undefined, from: DeclaredType, seen: Term[] = []): Term | undefined {
    if (term?.kind === 'operator')
      return sumOf(
        term.args!.map((each) => this.constant(each, from, seen)!),
        term.line,
      );
    if (term?.kind !== 'name' || seen.includes(term)) return term;
    const imported = this.project
      .read(from.path)
      ?.imports.find((each) => each.endsWith(`.${term.name}`))
      ?.split('.')
      .at(-2);
    const holder: Term | undefined = term.of ?? (imported ? { ...term, name: imported } : undefined);
    const owner = (holder && this.resolve({ term: holder, from })) ?? (term.of ? undefined : from);
    for (const { type } of owner && owner.kind !== 'enum' ? this.ancestors(owner) : []) {
      const value = type.members.find((each) => each.kind === 'constant' && each.name === term.name)?.value;
      if (value) return this.constant(value, type, [...seen, term]);
    }
    return term;
  }

  /** Every type of a name, the parts of a partial class joined. */
  private named(name: string): DeclaredType[] {
    let types = this.byName.get(name);
    if (types) return types;
    const paths = new Set([...(this.declaring.get(name) ?? []).map(({ path }) => path), LIBRARY]);
    const parts = [...paths].flatMap((path) =>
      (this.project.read(path)?.types ?? [])
        .filter((type) => type.name === name)
        .map((type): DeclaredType => ({
          ...type,
          path,
          members: type.members.map((member) => ({ ...member, path })),
        })),
    );
    const keyOf = (part: DeclaredType): unknown =>
      part.modifiers.includes('partial') ? `${this.project.serviceOf(part.path)}:${part.namespace}` : part;
    types = [...groupBy(parts, keyOf).values()].map((group) => ({
      ...group.reduce((a, b) => (b.members.length > a.members.length ? b : a)),
      bases: group.flatMap((part) => part.bases),
      annotations: group.flatMap((part) => part.annotations),
      members: group.flatMap((part) => part.members),
    }));
    this.byName.set(name, types);
    return types;
  }
}
