import {
  literal,
  UNKNOWN,
  type CallExpr,
  type ClassExpr,
  type EntryExpr,
  type Expr,
  type Outline,
} from './outline';
import {
  entriesOf,
  get,
  itemsOf,
  lineageOf,
  literalOf,
  merged,
  nameOf,
  type Class,
  type Decorator,
  type Entry,
  type Value,
} from './value';

export interface Module {
  path: string;
  outline: Outline;
}

/** A module's top level, or one application of a function in it. */
interface Frame {
  module: Module;
  parent?: Frame;
  parameters: Map<number, Value>;
  known: Map<Expr, Value>;
}

const MAX_NESTED_CALLS = 8;
const ABSENT: Value = { kind: 'name', name: 'undefined' };

function lazy<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => (result ??= { value: compute() }).value;
}

/**
 * Follows constants, spreads, imports and small helper functions, without running anything. It is lazy, so
 * only the files that a model really draws on are parsed.
 */
export class Evaluator {
  private readonly frames = new Map<Module, Frame>();
  private readonly modules = new WeakMap<Value, Module>();
  private readonly applying = new Set<Expr>();

  constructor(private readonly importOf: (specifier: string, importer: string) => Module | undefined) {}

  evaluate(expr: Expr, module: Module): Value {
    if (!this.frames.has(module))
      this.frames.set(module, { module, parameters: new Map(), known: new Map() });
    return this.value(expr, this.frames.get(module)!);
  }

  private value(expr: Expr, frame: Frame): Value {
    let value = frame.known.get(expr);
    if (!value) {
      // What depends on itself is unknown.
      frame.known.set(expr, UNKNOWN);
      frame.known.set(expr, (value = this.compute(expr, frame)));
    }
    return value;
  }

  private compute(expr: Expr, frame: Frame): Value {
    switch (expr.kind) {
      case 'literal':
        return expr;
      case 'name':
        return this.lookUp(expr.name, expr.binding, frame);
      case 'import':
        return this.imported(expr.from, expr.name, frame.module);
      case 'member':
        return this.member(this.value(expr.of, frame), String(literalOf(this.value(expr.key, frame)) ?? ''));
      case 'array':
        return { kind: 'array', items: this.list(expr.items, frame) };
      case 'object':
        return {
          kind: 'object',
          entries: new Map(expr.entries.flatMap((entry) => this.entries(entry, frame))),
        };
      case 'concat': {
        const parts = expr.parts.map((part) => literalOf(this.value(part, frame)));
        return parts.includes(undefined) || parts.every((part) => typeof part === 'number')
          ? UNKNOWN
          : literal(parts.join(''));
      }
      case 'either': {
        const options = expr.options.map((option) => this.value(option, frame));
        return (
          options.find((option) => option.kind !== 'name') ??
          options.find((option) => option !== ABSENT) ??
          ABSENT
        );
      }
      case 'function':
        return { kind: 'function', apply: (args) => this.apply(expr, args, frame) };
      case 'call':
        return this.call(expr, frame);
      case 'class':
        return this.classOf(expr, frame);
      case 'spread':
        return UNKNOWN;
    }
  }

  private lookUp(name: string, index: number | undefined, frame: Frame): Value {
    const binding = frame.module.outline.bindings[index ?? -1];
    for (let each: Frame | undefined = frame; binding && each; each = each.parent)
      if (each.parameters.has(index!)) return each.parameters.get(index!)!;
    if (!binding?.value) return name === 'undefined' ? ABSENT : { kind: 'name', name };
    const value = binding.topLevel
      ? this.evaluate(binding.value, frame.module)
      : this.value(binding.value, frame);
    // `import mongoose from` and `require` give a package no name but the local one.
    return value.kind === 'name' && /^(default|\*|)$/.test(value.name) && name
      ? { kind: 'name', name }
      : value;
  }

  private imported(from: string, name: string, importer: Module): Value {
    const module = this.importOf(from, importer.path);
    if (!module) return { kind: 'name', name };
    if (name !== '*') return this.exported(module, name, new Set()) ?? { kind: 'name', name };
    const whole = module.outline.exports['='];
    if (whole) return this.evaluate(whole, module);
    const namespace: Value = { kind: 'name', name };
    this.modules.set(namespace, module);
    return { kind: 'name', name: 'namespace', of: namespace };
  }

  private exported(module: Module, name: string, seen: Set<Module>): Value | undefined {
    if (seen.has(module)) return undefined;
    seen.add(module);
    const { exports, reExported } = module.outline;
    if (Object.hasOwn(exports, name)) return this.evaluate(exports[name]!, module);
    if (exports['=']) {
      const whole = this.evaluate(exports['='], module);
      return name === 'default' ? whole : this.member(whole, name);
    }
    for (const from of reExported) {
      const other = this.importOf(from, module.path);
      const found = other && this.exported(other, name, seen);
      if (found) return found;
    }
    return undefined;
  }

  private member(of: Value, name: string): Value {
    const module = of.kind === 'name' && of.of && this.modules.get(of.of);
    if (module) return this.exported(module, name, new Set()) ?? { kind: 'name', name };
    if (of.kind === 'class' && name === 'name') return literal(of.name);
    const statics = lineageOf(of)
      .flatMap((each) => each.properties)
      .find((each) => each.isStatic && each.name === name)?.value;
    // A static method is left unapplied: `User.init(...)` matters as a call.
    return (
      get(of, name) ?? (statics?.kind === 'function' ? undefined : statics) ?? { kind: 'name', name, of }
    );
  }

  private list(items: Expr[], frame: Frame): Value[] {
    return items.flatMap((item) =>
      item.kind === 'spread' ? itemsOf(this.value(item.of, frame)) : this.value(item, frame),
    );
  }

  private entries({ key, value, line }: EntryExpr, frame: Frame): [string, Entry][] {
    const evaluate = (): Value => this.value(value, frame);
    const filePath = frame.module.path;
    if (!key && evaluate().kind === 'object') return entriesOf(evaluate());
    const name = key && literalOf(this.value(key, frame));
    // What is spread or computed from elsewhere is kept under the empty key, so that it can be reported.
    if (!key && evaluate() === ABSENT) return [];
    return [
      [
        String(name ?? ''),
        {
          filePath,
          line,
          get value() {
            return evaluate();
          },
        },
      ],
    ];
  }

  private apply(expr: Extract<Expr, { kind: 'function' }>, args: Value[], parent: Frame): Value {
    if (!expr.returns || this.applying.has(expr) || this.applying.size >= MAX_NESTED_CALLS) return UNKNOWN;
    const frame: Frame = { module: parent.module, parent, parameters: new Map(), known: new Map() };
    this.applying.add(expr);
    expr.parameters.forEach(({ binding, fallback, rest }, at) => {
      const given = rest ? { kind: 'array' as const, items: args.slice(at) } : (args[at] ?? ABSENT);
      frame.parameters.set(binding, given === ABSENT && fallback ? this.value(fallback, frame) : given);
    });
    const result = this.value(expr.returns, frame);
    this.applying.delete(expr);
    return result;
  }

  private call(expr: CallExpr, frame: Frame): Value {
    const callee = this.value(expr.callee, frame);
    const args = lazy(() => this.list(expr.args, frame));
    if (callee.kind === 'function') return callee.apply(args());
    const [name, of] = [nameOf(callee) ?? '', callee.kind === 'name' ? callee.of : undefined];
    if (nameOf(of) === 'Object') {
      if (name === 'freeze') return args()[0] ?? UNKNOWN;
      if (name === 'assign') return merged(...args());
      if (args()[0]?.kind === 'object' && (name === 'values' || name === 'keys'))
        return {
          kind: 'array',
          items: entriesOf(args()[0]).map(([key, entry]) => (name === 'keys' ? literal(key) : entry.value)),
        };
    }
    const { line, endLine, holder } = expr;
    const filePath = frame.module.path;
    return {
      kind: 'call',
      name,
      callee,
      of,
      holder,
      filePath,
      line,
      endLine,
      site: `${filePath}:${expr.at}`,
      get args() {
        return args();
      },
    };
  }

  private classOf(expr: ClassExpr, frame: Frame): Class {
    const evaluate = (part: Expr | undefined): Value | undefined => part && this.value(part, frame);
    const decoratorsOf = (list: Expr[]): Decorator[] => this.list(list, frame).flatMap(asDecorators);
    const filePath = frame.module.path;
    const decorators = lazy(() => decoratorsOf(expr.decorators));
    const properties = lazy(() =>
      expr.properties.map((property) => ({
        ...property,
        filePath,
        decorators: decoratorsOf(property.decorators),
        get typeNames() {
          return property.typeNames.map((name) => evaluate(name)!);
        },
        get value() {
          return evaluate(property.value);
        },
      })),
    );
    const { name, line, endLine } = expr;
    return {
      kind: 'class',
      name,
      filePath,
      line,
      endLine,
      get base() {
        return evaluate(expr.base);
      },
      get decorators() {
        return decorators();
      },
      get properties() {
        return properties();
      },
    };
  }
}

function asDecorators(value: Value): Decorator[] {
  if (value.kind === 'call')
    return value.name === 'applyDecorators' ? value.args.flatMap(asDecorators) : [value];
  return value.kind === 'name' ? [{ name: value.name, args: [] }] : [];
}
