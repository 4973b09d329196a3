/** A script's declarations and expressions as plain JSON, with each name tied to its binding. */
export interface Outline {
  bindings: Binding[];
  /** Expression statements, at any depth. */
  effects: Expr[];
  /** `=` is what `module.exports` was set to. */
  exports: Record<string, Expr>;
  reExported: string[];
}

export interface Binding {
  name: string;
  /** Absent for a parameter. */
  value?: Expr;
  topLevel: boolean;
}

export interface Lines {
  line: number;
  endLine: number;
}

export type Expr =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'name'; name: string; binding?: number }
  /** `*` is the module itself. */
  | { kind: 'import'; from: string; name: string }
  | { kind: 'member'; of: Expr; key: Expr }
  | { kind: 'array'; items: Expr[] }
  | { kind: 'spread'; of: Expr }
  | { kind: 'object'; entries: EntryExpr[] }
  | { kind: 'concat'; parts: Expr[] }
  | { kind: 'either'; options: Expr[] }
  | { kind: 'function'; parameters: { binding: number; fallback?: Expr; rest?: boolean }[]; returns?: Expr }
  | CallExpr
  | ClassExpr;

/** With no key, a spread. */
export interface EntryExpr {
  key?: Expr;
  value: Expr;
  line: number;
}

/** Also `new`, and a tagged template, whose one argument is the list of its parts. */
export interface CallExpr extends Lines {
  kind: 'call';
  callee: Expr;
  args: Expr[];
  /** The offset of its end, which tells it from every other call in the file. */
  at: number;
  /** The variable that it initialises. */
  holder?: string;
}

export interface ClassExpr extends Lines {
  kind: 'class';
  name: string;
  base?: Expr;
  decorators: Expr[];
  properties: PropertyExpr[];
}

export interface PropertyExpr {
  name: string;
  decorators: Expr[];
  /** As written, without `null` and `undefined`. */
  type?: string;
  /** The names in the type, outermost first. */
  typeNames: Expr[];
  optional: boolean;
  isStatic: boolean;
  value?: Expr;
  line: number;
}

export const UNKNOWN = { kind: 'name', name: '' } as const;

export const literal = (value: string | number | boolean | null) => ({ kind: 'literal', value }) as const;

export function* everyExpr(outline: Outline): Generator<Expr> {
  const pending = [
    ...outline.bindings.map(({ value }) => value),
    ...outline.effects,
    ...Object.values(outline.exports),
  ].reverse();
  while (pending.length > 0) {
    const expr = pending.pop();
    if (!expr) continue;
    yield expr;
    for (const part of partsOf(expr).toReversed()) pending.push(part);
  }
}

function partsOf(expr: Expr): (Expr | undefined)[] {
  switch (expr.kind) {
    case 'member':
    case 'spread':
      return [expr.of];
    case 'array':
      return expr.items;
    case 'object':
      return expr.entries.map(({ value }) => value);
    case 'either':
      return expr.options;
    case 'function':
      return [expr.returns];
    case 'call':
      return [expr.callee, ...expr.args];
    case 'class':
      return [...expr.decorators, ...expr.properties.map(({ value }) => value)];
    default:
      return [];
  }
}
