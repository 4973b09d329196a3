import { UNKNOWN, type Expr, type ExprId, type ScopeId } from '@seismo/facts/expression';
import {
  emptyFacts,
  type Declaration,
  type FileFacts,
  type Parameter,
  type Scope,
} from '@seismo/facts/file-facts';
import type { Library, LibraryMembers } from '@seismo/facts/language';

/** Turns a language's table of standard types into facts, so that they resolve like any other file's. */
export function libraryFacts(language: string, library: Library): FileFacts {
  const facts = emptyFacts('', language);
  for (const [header, members] of Object.entries(library.types ?? {})) {
    const reader = new Reader(facts, header, 0);
    const name = reader.next();
    const scope = reader.open('type');
    if (reader.take(':')) scope.bases = reader.list(undefined, () => ({ type: reader.type() }));
    reader.declare(name, { role: 'type' });
    declareMembers(facts, members, reader.scope);
  }
  declareMembers(facts, library.functions ?? {}, 0);
  return facts;
}

function declareMembers(facts: FileFacts, members: LibraryMembers, scope: ScopeId): void {
  for (const [name, overloads] of Object.entries(members)) {
    for (const text of [overloads].flat()) {
      const reader = new Reader(facts, text, scope);
      reader.open('function');
      if (reader.take('(')) {
        const parameters = reader.parameters();
        reader.declare(name, {
          role: name === 'new' ? 'constructor' : 'function',
          parameters,
          type: reader.type(),
        });
      } else reader.declare(name, { role: 'variable', type: reader.type() });
    }
  }
}

class Reader {
  private readonly tokens: string[];

  constructor(
    private readonly facts: FileFacts,
    private readonly text: string,
    public scope: ScopeId,
  ) {
    this.tokens = text.match(/=>|\.\.\.|\w+(?:\.\w+)*|\S/g) ?? [];
  }

  next(): string {
    return this.tokens.shift() ?? this.fail();
  }

  take(token: string): boolean {
    return this.tokens[0] === token && !!this.next();
  }

  list<T>(closer: string | undefined, item: () => T): T[] {
    const items: T[] = [];
    if (closer && this.take(closer)) return items;
    do items.push(item());
    while (this.take(','));
    if (closer && !this.take(closer)) this.fail();
    return items;
  }

  open(kind: Scope['kind']): Scope {
    const scope: Scope = { kind, parent: this.scope, owner: this.facts.declarations.length };
    if (this.take('<')) scope.typeParameters = this.list('>', () => ({ name: this.next() }));
    this.scope = this.facts.scopes.push(scope) - 1;
    return scope;
  }

  declare(name: string, rest: Omit<Declaration, 'symbol' | 'scope'>): void {
    if (this.tokens.length) this.fail();
    this.facts.declarations.push({
      symbol: {
        key: name,
        name,
        qualifiedName: name,
        kind: 'type',
        startLine: 0,
        endLine: 0,
        exported: true,
      },
      scope: this.facts.scopes[this.scope]!.parent!,
      body: this.scope,
      hidden: true,
      ...rest,
    });
  }

  /** Reads from after `(` to after `=>`. */
  parameters(): Parameter[] {
    const parameters = this.list(')', (): Parameter => {
      const variadic = this.take('...') || undefined;
      return { name: '', variadic, type: this.type() };
    });
    return this.take('=>') ? parameters : this.fail();
  }

  type(): ExprId {
    if (this.take('(')) return this.signature(undefined);
    if (this.take('[')) return this.add({ kind: 'tuple', items: this.list(']', () => this.type()) });
    if (/^\w/.test(this.tokens[1] ?? '') && this.take('type'))
      return this.add({ kind: 'metatype', of: this.type() });
    const named = this.named(this.next());
    return this.take('.') && this.take('(') ? this.signature(named) : named;
  }

  private named(name: string): ExprId {
    const { scope } = this;
    if (name === '_') return UNKNOWN;
    if (name === 'Self') return this.add({ kind: 'selfType', scope });
    const own = this.facts.scopes[scope]!;
    const inSight = [own, this.facts.scopes[own.parent!]!].flatMap(
      ({ typeParameters }) => typeParameters ?? [],
    );
    if (inSight.some((parameter) => parameter.name === name))
      return this.add({ kind: 'name', name, scope, use: 'type' });
    return this.add({ kind: 'builtin', name, args: this.take('<') ? this.list('>', () => this.type()) : [] });
  }

  private signature(receiver: ExprId | undefined): ExprId {
    const parameters = this.parameters().map(({ type }) => type ?? UNKNOWN);
    return this.add({ kind: 'signature', parameters, returns: this.type(), receiver });
  }

  private add(expression: Expr): ExprId {
    return this.facts.expressions.push(expression) - 1;
  }

  private fail(): never {
    throw new Error(`The ${this.facts.language} library entry "${this.text}" is malformed.`);
  }
}
