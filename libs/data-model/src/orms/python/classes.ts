import { isInMigrations } from '../shared/project';
import { warnOfUnknownBase } from '../shared/tables';
import { itemsOf, sqlLiteral } from '../shared/term';
import type { Table } from '../../table';
import type { Evaluator } from './evaluator';
import type { Attribute, PythonClass, Value } from './values';

const BRINGS_NO_COLUMNS =
  /^(object|Generic|Protocol|ABC|Model|BaseModel|SQLModel|DeclarativeBase\w*|declarative_base|generate_base|MappedAsDataclass|AsyncAttrs|UserMixin|ConcreteBase)$/;

export const marksModels = (pattern: RegExp) => (text: string, path: string) =>
  pattern.test(text) && !isInMigrations(path);

export const markedClasses = (code: Evaluator): PythonClass[] =>
  code.project.files.flatMap((file) => code.classesIn(file.path));

/** What these classes give between them, the furthest ancestor's first. A nearer class overrides. */
export function attributesOf(classes: readonly PythonClass[]): Attribute[] {
  const byName = new Map<string, Attribute>();
  for (const owner of classes.toReversed())
    for (const binding of owner.bindings) byName.set(binding.name, { owner, binding });
  return [...byName.values()];
}

export function annotationOf(code: Evaluator, { owner, binding }: Attribute): Value | undefined {
  return (
    binding.annotation && code.evaluate(binding.annotation, { path: owner.path, owner, line: binding.line })
  );
}

export const placeOf = ({ owner, binding }: Attribute) => ({ path: owner.path, line: binding.line });

export function noteUnknownBases(code: Evaluator, model: PythonClass, table: Table): void {
  const base = code.externalBases(model).find((each) => !BRINGS_NO_COLUMNS.test(each.name ?? ''));
  if (base) warnOfUnknownBase(code.project, table, base.name ?? 'a computed class');
}

/** A call of the repository's own subclass, as the call of the package's class that it comes down to. */
export function asLibraryCall(code: Evaluator, value: Value): Value {
  if (!value.class) return value;
  let { args = [], named = {} } = value;
  for (const owner of code.lineage(value.class)) {
    const closure = code.read(code.find([owner], '__init__'))?.closure;
    const onward = closure?.code.args?.find((each) => each.name === '__init__');
    if (!closure || !onward) continue;
    const scope = code.enter(closure, { ...value, named, args: [{ ...value, kind: 'name' }, ...args] });
    ({ args, named } = code.argumentsOf(onward, scope));
    if (onward.of?.name !== 'super') args = args.slice(1);
  }
  const base = code
    .externalBases(value.class)
    .find((each) => !/(Mixin|^object|^Generic)$/.test(each.name ?? ''));
  return { ...value, name: base?.name, origin: base?.origin, args, named };
}

/** Undefined unless the value names an enum class. */
export function enumMembers(code: Evaluator, value?: Value): { name: string; value?: Value }[] | undefined {
  const owner = value?.class;
  if (!owner || !code.externalBases(owner).some((base) => /(Enum|Choices)$/.test(base.name ?? '')))
    return undefined;
  return owner.bindings
    .filter((binding) => binding.value && !binding.decorators && !binding.name.startsWith('_'))
    .map((binding) => ({ name: binding.name, value: itemsOf(code.read({ owner, binding }))[0] }));
}

/** A default that the model gives as a constant. Django's choices pair it with a label. */
export const constantDefault = (value?: Value): string | undefined =>
  sqlLiteral(value?.attribute && value.of ? itemsOf(value)[0] : value);
