import { UNKNOWN, type ExprId, type ScopeId } from '@seismo/facts/expression';
import type { Declaration, Local } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import { countWhile, type SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { quotedParts } from './annotations';
import { docstringOf } from './strings';

/** The function being read. */
export interface Frame {
  /** The name of its instance parameter, and the body of that instance's class. */
  self?: { name: string; classScope: ScopeId };
  globals: Set<string>;
  /** Every binding of each local, in order. */
  locals: Map<string, Local[]>;
  writtenTypes: Map<string, ExprId>;
}

const MAX_VALUES = 8;

/** Decides what an assignment makes: a module's constant, a class's property, or a local. */
export class Variables {
  frame?: Frame;
  private readonly declared = new Map<string, Declaration | undefined>();

  constructor(private readonly b: FactsBuilder) {}

  isSelf(name: string): boolean {
    return name === this.frame?.self?.name;
  }

  /** Keeps an assignment from declaring a field over a method or property. */
  reserve(scope: ScopeId, name: string): void {
    this.declared.set(`${scope} ${name}`, undefined);
  }

  assign(target: SyntaxNode, value: ExprId, type?: ExprId): void {
    const { b, frame } = this;
    const name = target.text;
    if (frame?.globals.has(name)) {
      this.addValue(this.declared.get(`0 ${name}`), value);
      b.name(target, 'write');
    } else if (b.currentScope.kind === 'file' || b.currentScope.kind === 'type') {
      const isAssignment = target.ancestor('assignment');
      if (isAssignment || this.declared.has(`${b.scope} ${name}`)) this.declare(target, b.scope, value, type);
      else b.local(name, { value });
    } else if (!frame || b.currentScope.kind === 'block') b.local(name, { value });
    else if (type !== undefined) {
      frame.writtenTypes.set(name, type);
      this.bind(name, { type, value });
    } else {
      const written = frame.writtenTypes.get(name);
      const isInformative = b.facts.expressions[value]?.kind !== 'literal';
      if (written === undefined) this.bind(name, { value });
      else
        this.bind(
          name,
          isInformative
            ? { value: b.add({ kind: 'first', options: [value, b.instance(written)] }) }
            : { type: written },
        );
    }
  }

  assignField(name: SyntaxNode, value: ExprId, type?: ExprId): void {
    if (this.frame?.self) this.declare(name, this.frame.self.classScope, value, type);
  }

  bind(name: string, local: Omit<Local, 'name' | 'from'>): void {
    this.b.local(name, local);
    this.track();
  }

  /** Notes the local that the builder has just bound. */
  track(): void {
    const local = this.b.currentScope.locals!.at(-1)!;
    const history = this.frame?.locals.get(local.name);
    if (history) history.push(local);
    else this.frame?.locals.set(local.name, [local]);
  }

  /** Gives a local a narrower type from here on. */
  narrow(name: string, type: ExprId): void {
    if (this.frame?.locals.has(name) && type !== UNKNOWN) this.bind(name, { type });
  }

  /**
   * Reads alternatives. Each starts from the same locals; afterwards a local may hold what any of them left.
   * An alternative returns false if control never leaves by its end.
   */
  branch(alternatives: readonly (() => boolean)[]): void {
    const { b, frame } = this;
    if (!frame) return alternatives.forEach((alternative) => alternative());
    const bindings = (b.currentScope.locals ??= []);
    // Locals bound from here on come after this expression.
    const position = b.add({ kind: 'root' });
    const before = new Map<string, Local | undefined>();
    const outcomes: Map<string, ExprId>[] = [];
    for (const alternative of alternatives) {
      const start = bindings.length;
      const continues = alternative();
      const names = new Set(bindings.slice(start).map(({ name }) => name));
      if (continues) outcomes.push(new Map([...names].map((name) => [name, b.name(name)])));
      for (const name of names) {
        if (!before.has(name))
          before.set(
            name,
            frame.locals.get(name)?.findLast(({ from }) => from <= position),
          );
        const { type, value, parameter } = before.get(name) ?? {};
        this.bind(name, { type, value, parameter });
      }
    }
    for (const [name, earlier] of before) {
      const left = outcomes.map((outcome) => outcome.get(name));
      if (left.every((value) => value === undefined)) continue;
      const options = left.filter((value) => value !== undefined).slice(0, MAX_VALUES);
      if (earlier && left.includes(undefined)) options.push(b.name(name));
      this.bind(name, { value: b.either(options) });
    }
  }

  private declare(name: SyntaxNode, scope: ScopeId, value: ExprId, type?: ExprId): void {
    const { b } = this;
    const key = `${scope} ${name.text}`;
    if (!this.declared.has(key)) {
      const statement = name.ancestor('expression_statement') ?? name;
      const annotation = type === undefined ? undefined : name.ancestor('assignment')?.field('type');
      const siblings = statement.parent?.children ?? [];
      const next = siblings[countWhile(siblings, ({ start }) => start <= statement.start)];
      const id = b.declare(statement, {
        name: name.text,
        kind: scope === 0 ? 'constant' : 'property',
        scope,
        signature: annotation
          ? `${name.text}: ${signatureOf(annotation, { omit: quotedParts(annotation) })}`
          : name.text,
        doc: docstringOf(next) ?? docBefore(statement)?.replace(/^: ?/gm, ''),
        exported: !name.text.startsWith('_'),
      });
      this.declared.set(key, b.facts.declarations[id]);
    }
    const declaration = this.declared.get(key);
    if (declaration && type !== undefined && type !== UNKNOWN) declaration.type ??= type;
    this.addValue(declaration, value);
  }

  private addValue(declaration: Declaration | undefined, value: ExprId): void {
    if (declaration && (declaration.values ??= []).length < MAX_VALUES) declaration.values.push(value);
  }
}
