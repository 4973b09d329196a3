import { groupBy } from '@seismo/common/collections';
import { cached, LIBRARY, type Project } from '../shared/project';
import { literal, textOf, unknown, type Term } from '../shared/term';
import { findModule } from './imports';
import type { Binding, PythonModule } from './module';
import {
  applyOperator,
  bindArguments,
  callOnName,
  callOnString,
  type Attribute,
  type PythonClass,
  type Scope,
  type Value,
} from './values';

const bindingsByName = cached((body: { bindings: Binding[] }) => groupBy(body.bindings, (each) => each.name));

/** Follows names across modules and classes, and reads through functions that only build a value. */
export class Evaluator {
  private readonly values = new Map<Binding, Value>();
  private readonly running = new Set<Term>();

  constructor(readonly project: Project<PythonModule>) {}

  /** The top-level classes of a file. */
  classesIn(path: string): PythonClass[] {
    const bindings = this.project.read(path)?.bindings ?? [];
    return bindings.flatMap((binding) => (binding.class && this.valueOf(binding, { path }).class) ?? []);
  }

  readonly basesOf = cached((owner: PythonClass): Value[] =>
    owner.bases.flatMap((term) => {
      const base = this.evaluate(term, { path: owner.path, owner: owner.outer, line: owner.line });
      // `declarative_base(cls=Mixin)` and its like make a class out of another.
      const maker = base.kind === 'call' ? base : base.of;
      const given = maker?.named?.cls ?? maker?.named?.model_class;
      const outlined = base.origin && !base.class && this.declared(LIBRARY, base.name ?? '');
      return [outlined && outlined.class ? outlined : base, ...(given ? [given] : [])];
    }),
  );

  /** The class, then its ancestors in the repository, in the order that Python looks in them. */
  lineage(owner: PythonClass): PythonClass[] {
    return this.lineageOf(owner) ?? [];
  }

  private readonly lineageOf = cached((owner: PythonClass): PythonClass[] => {
    const all = (this.basesOf(owner) ?? []).flatMap((base) => (base.class ? this.lineage(base.class) : []));
    return [owner, ...all.filter((each, at) => all.lastIndexOf(each) === at)];
  });

  /** The ancestors that come from packages. */
  externalBases(owner: PythonClass): Value[] {
    return this.lineage(owner).flatMap((each) => this.basesOf(each)?.filter((base) => !base.class) ?? []);
  }

  /** The first of these classes to give a name. */
  find(classes: readonly PythonClass[], name: string): Attribute | undefined {
    for (const owner of classes) {
      const binding = bindingsByName(owner)!.get(name)?.at(-1);
      if (binding) return { owner, binding };
    }
    return undefined;
  }

  /** An attribute's value as a class sees it: a decorated method stands for what it returns. */
  read(attribute: Attribute | undefined, self?: PythonClass): Value | undefined {
    if (!attribute) return undefined;
    const { owner, binding } = attribute;
    const value = this.valueOf(binding, { path: owner.path, owner, line: binding.line });
    return self && value.closure && binding.decorators?.length ? this.apply(value, self) : value;
  }

  /** What a function returns for a class. */
  apply(callee: Value, to: PythonClass): Value {
    return this.call(callee, {
      kind: 'call',
      args: [{ kind: 'name', class: to, line: to.line }],
      line: callee.line,
    });
  }

  /** A module's top-level name. */
  declared(path: string, name: string, before = Infinity, seen = new Set<string>()): Value | undefined {
    const module = this.project.read(path);
    if (!module || seen.has(path)) return undefined;
    const all = bindingsByName(module)!.get(name);
    const binding = all?.findLast((each) => each.line < before) ?? all?.[0];
    if (binding) return this.valueOf(binding, { path, line: binding.line });
    seen.add(path);
    for (const star of module.starImports) {
      const file = findModule(this.project.tree, star, path);
      const found = file && this.declared(file, name, Infinity, seen);
      if (found) return found;
    }
    return undefined;
  }

  evaluate(term: Term, scope: Scope): Value {
    const { line } = term;
    if (term.kind === 'literal') return term;
    if (term.kind === 'lambda') return { kind: 'lambda', line, closure: { code: term, scope } };
    const { args, named } = this.argumentsOf(term, scope);
    if (term.kind === 'operator') return applyOperator(term, args);
    if (term.name === undefined) return { kind: term.kind, args, named, line };
    const of = term.of && this.evaluate(term.of, scope);
    const call: Value = { kind: 'call', name: term.name, args, named, line };
    if (term.kind === 'call' && textOf(of) !== undefined) return callOnString(textOf(of)!, call);
    const target = of ? this.member(of, term.name) : this.lookUp(term.name, scope);
    if (term.kind === 'call') return this.call(target, call);
    return term.types ? { ...target, types: term.types.map((each) => this.evaluate(each, scope)) } : target;
  }

  /** Runs a function's plain statements, and gives the scope that they leave. */
  enter({ code, scope }: NonNullable<Value['closure']>, call: Value): Scope {
    const defaults = this.argumentsOf({ ...code, args: [] }, scope).named;
    const locals = bindArguments(code.parameters ?? [], call, defaults);
    const inner = { path: scope.path, locals };
    for (const { kind, name = '', of, types, args = [] } of code.args ?? []) {
      const setsDefault = kind === 'call' && name === 'setdefault';
      const options = locals.get((setsDefault ? of?.name : name) ?? '')?.named;
      const key = textOf(setsDefault ? args[0] : types?.[0]);
      if (options && key && setsDefault && args[1]) options[key] ??= this.evaluate(args[1], inner);
      else if (kind !== 'assign' || of) continue;
      else if (options && key) options[key] = this.evaluate(args[0]!, inner);
      else if (!types) locals.set(name, this.evaluate(args[0]!, inner));
    }
    return inner;
  }

  argumentsOf(term: Term, scope: Scope): { args: Value[]; named: Record<string, Value> } {
    const args: Value[] = [];
    const named: Record<string, Value> = {};
    for (const each of term.args ?? []) {
      const value = this.evaluate(each.kind === 'spread' ? each.args![0]! : each, scope);
      if (each.kind !== 'spread') args.push(value);
      else if (value.kind === 'list') args.push(...value.args!);
      else if (value.kind === 'map') Object.assign(named, value.named);
    }
    for (const [name, each] of Object.entries(term.named ?? {})) named[name] = this.evaluate(each, scope);
    return { args, named };
  }

  private valueOf(binding: Binding, scope: Scope): Value {
    if (!this.values.has(binding)) {
      this.values.set(binding, unknown(binding.line));
      this.values.set(binding, this.compute(binding, scope));
    }
    return this.values.get(binding)!;
  }

  private compute(binding: Binding, scope: Scope): Value {
    const { name, line, imported, decorators = [] } = binding;
    const { path, owner: outer } = scope;
    if (binding.class)
      return { kind: 'name', name, line, class: { ...binding.class, name, line, path, decorators, outer } };
    if (!imported) return binding.value ? this.evaluate(binding.value, scope) : unknown(line);
    const module: Value = { kind: 'name', line, module: { name: imported.module, from: path } };
    return imported.member ? this.member(module, imported.member) : module;
  }

  private lookUp(name: string, { path, owner, line = Infinity, locals }: Scope): Value {
    const local = locals?.get(name);
    if (local) return local;
    const binding =
      owner &&
      bindingsByName(owner)!
        .get(name)
        ?.findLast((each) => each.line < line);
    if (binding) return this.attributeValue({ owner, binding });
    const origin = this.project.read(path)?.starImports.join(' ');
    return this.declared(path, name, line) ?? { kind: 'name', name, line, origin };
  }

  private attributeValue(attribute: Attribute): Value {
    return { ...this.read(attribute)!, attribute: { owner: attribute.owner, name: attribute.binding.name } };
  }

  private member(of: Value, name: string): Value {
    const { line, module } = of;
    if (module) {
      const file = findModule(this.project.tree, module.name, module.from);
      const found = file && this.declared(file, name);
      if (found && found.kind !== 'unknown') return found;
      const inner = module.name.endsWith('.') ? module.name + name : `${module.name}.${name}`;
      return { kind: 'name', name, line, origin: module.name, module: { name: inner, from: module.from } };
    }
    if (of.class && name === '__name__') return literal(of.class.name, line);
    const attribute = of.class && this.find(this.lineage(of.class), name);
    if (attribute) return { ...this.attributeValue(attribute), of };
    if (of.attribute && of.kind === 'literal' && name === 'value') return literal(of.value, line);
    if (of.attribute && name === 'name') return literal(of.attribute.name, line);
    return { kind: 'name', name, of, line, origin: of.origin };
  }

  private call(callee: Value, call: Value): Value {
    const { args = [], named } = call;
    if (callee.kind === 'call' && callee.name === 'partial' && callee.args?.[0]) {
      const [inner, ...given] = callee.args;
      return this.call(inner, { ...call, args: [...given, ...args], named: { ...callee.named, ...named } });
    }
    const { closure } = callee;
    if (!closure) {
      const kind = callee.name === 'dict' ? 'map' : 'call';
      const made: Value = {
        ...callee,
        ...call,
        kind,
        name: callee.name,
        attribute: undefined,
        module: undefined,
      };
      return callOnName(made) ?? made;
    }
    const exit = closure.code.args?.find(
      (each) => each.kind === 'return' || (each.kind === 'if' && each.args?.length),
    );
    // What a function returns under a condition is not known.
    if (exit?.kind !== 'return' || !exit.args?.[0] || this.running.has(closure.code))
      return { ...call, kind: 'unknown' };
    this.running.add(closure.code);
    const result = this.evaluate(exit.args[0], this.enter(closure, call));
    this.running.delete(closure.code);
    return result;
  }
}
