import { groupBy } from '@seismo/common/collections';
import { typeArgument, type Ancestor, type DeclaredType, type Member } from '../shared/declared-types';
import { nameTerm, textOf, type Term } from '../shared/term';
import { assemblyOf } from './assemblies';
import { applyCall, entityBuilder, type Builder, type Call } from './builders';
import type { Model } from './model';

interface Scope {
  /** The class whose method is being read, then its base classes. */
  classes: Ancestor[];
  builders: Map<string, Builder>;
}

const CONFIGURATION = 'IEntityTypeConfiguration';

/** Reads `OnModelCreating`, and the configuration classes and helper methods that it calls. */
export class Fluent {
  private readonly marked: DeclaredType[];
  private readonly helpers: Map<string, { type: DeclaredType; member: Member }[]>;
  private readonly running = new Set<Member>();

  constructor(private readonly model: Model) {
    this.marked = model.types.markedTypes();
    const statics = this.marked.flatMap((type) =>
      type.members
        .filter((member) => member.kind === 'method' && member.modifiers.includes('static'))
        .map((member) => ({ type, member })),
    );
    this.helpers = groupBy(statics, ({ member }) => member.name);
  }

  configure(context: Ancestor[]): void {
    this.runMethod(context, 'OnModelCreating', [{ isModel: true, settings: this.model.settings }]);
  }

  private runMethod(
    classes: Ancestor[],
    name: string | undefined,
    given: Builder[],
    call?: Call,
  ): Builder | undefined {
    for (const [at, { type }] of classes.entries()) {
      const member = type.members.find(
        (each) => each.kind === 'method' && each.name === name && !this.running.has(each),
      );
      if (!member) continue;
      this.running.add(member);
      const [own, ...bases] = classes.slice(at);
      const result = this.run(member.value!, given, {
        classes: [this.withArguments(own!, member, call), ...bases],
        builders: new Map(),
      });
      this.running.delete(member);
      return result;
    }
    return undefined;
  }

  /** A generic method's type parameter stands for the type that the call gives. */
  private withArguments(own: Ancestor, member: Member, call?: Call): Ancestor {
    const parameter = member.value?.types?.[0]?.name;
    return parameter && call?.types && call.use
      ? { ...own, bound: new Map([...own.bound, [parameter, call.use]]) }
      : own;
  }

  private run({ parameters = [], args = [] }: Term, given: Builder[], outer: Scope): Builder {
    const builders = new Map([
      ...outer.builders,
      ...parameters.map((name, at) => [name, given[at] ?? {}] as const),
    ]);
    return args.map((statement) => this.evaluate(statement, { ...outer, builders })).at(-1) ?? {};
  }

  private evaluate(term: Term, scope: Scope): Builder | undefined {
    const { kind, name = '', of, args = [] } = term;
    if (kind === 'list') for (const each of args) this.evaluate(each, scope);
    if (kind === 'assign') scope.builders.set(name, this.evaluate(args[0]!, scope) ?? {});
    if (kind === 'name') return of ? undefined : scope.builders.get(name);
    if (kind !== 'call') return undefined;
    const receiver = of && this.evaluate(of, scope);
    const call = this.callOf(term, scope);
    const given = (): Builder[] =>
      args.map((each) => (each.kind === 'lambda' ? {} : (this.evaluate(each, scope) ?? {})));
    if (!receiver) return this.runMethod(this.classesFor(of, scope), name, given(), call);
    if (receiver.isModel && name.startsWith('ApplyConfiguration')) {
      for (const classes of name === 'ApplyConfiguration'
        ? [this.classesFor(args[0], scope)]
        : this.scanned(scope))
        this.apply(classes);
      return receiver;
    }
    const helper = this.helpers.get(name)?.[0];
    const helped =
      helper && this.runMethod(this.model.types.ancestors(helper.type), name, [receiver, ...given()], call);
    return helped ?? applyCall(this.model, receiver, call);
  }

  private callOf(term: Term, scope: Scope): Call {
    const { type: from, bound } = scope.classes[0]!;
    const args = (term.args ?? []).map((each) => this.model.types.constant(each, from)!);
    const byName = textOf(args[0])?.split('.').at(-1);
    const written =
      term.types?.[0] ??
      (byName ? nameTerm(byName, term.line) : args[0]?.kind === 'name' ? args[0] : undefined);
    return {
      ...term,
      name: term.name ?? '',
      args,
      path: from.path,
      use: written && { term: written, from, bound },
      configure: (argument, builder) =>
        argument?.kind === 'lambda'
          ? this.run(argument, [builder], scope)
          : argument?.kind === 'name'
            ? this.runMethod(this.classesFor(argument.of, scope), argument.name, [builder])
            : undefined,
    };
  }

  /** The classes that a call's receiver looks for methods in: this, `base`, a class or a new object. */
  private classesFor(receiver: Term | undefined, { classes }: Scope): Ancestor[] {
    if (!receiver || receiver.name === 'this') return classes;
    if (receiver.name === 'base') return classes.slice(1);
    const { types } = this.model;
    const use = { term: receiver, from: classes[0]!.type, bound: classes[0]!.bound };
    const type = types.resolve(use);
    return type ? types.ancestors(type, types.bind(type, use)) : [];
  }

  /** The configuration classes of the context's assembly, or of the whole service when that has none. */
  private scanned({ classes }: Scope): Ancestor[][] {
    const { types } = this.model;
    const { path } = classes[0]!.type;
    const all = this.marked
      .filter(
        (type) =>
          !type.modifiers.includes('abstract') &&
          !type.typeParameters[0] &&
          types.project.serviceOf(type.path) === types.project.serviceOf(path),
      )
      .map((type) => types.ancestors(type))
      .filter((each) => this.configured(each));
    const { tree } = types.project;
    const near = all.filter(([first]) => assemblyOf(tree, first!.type.path) === assemblyOf(tree, path));
    return near[0] ? near : all;
  }

  private configured(classes: Ancestor[]) {
    const uses = classes.flatMap(({ type, bound }) =>
      type.bases.filter((base) => base.name === CONFIGURATION).map((term) => ({ term, from: type, bound })),
    );
    return uses[0] && typeArgument(uses[0], 0);
  }

  private apply(classes: Ancestor[]): void {
    const entity = this.model.entity(this.configured(classes));
    if (entity) this.runMethod(classes, 'Configure', [entityBuilder(entity)]);
  }
}
