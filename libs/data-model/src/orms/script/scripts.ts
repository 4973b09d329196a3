import type { BuildContext, PluginFile } from '../../plugin';
import { closest } from '../../services';
import { Evaluator, type Module } from './evaluate';
import { importResolver } from './imports';
import { everyExpr, type Expr, type Outline } from './outline';
import { readOutline } from './read-outline';
import { entriesOf, get, type Call, type Class, type Entry, type Place, type Value } from './value';

/** The scripts that one ORM's marker chose, with the rest of the repository behind their imports. */
export class Scripts {
  private readonly marked: { module: Module; exprs: Expr[] }[];
  private readonly evaluator: Evaluator;
  private readonly settings = new Map<string, Entry[]>();

  constructor(
    files: readonly PluginFile<Outline>[],
    readonly context: BuildContext<Outline>,
  ) {
    const modules = new Map(files.map(({ path, facts }) => [path, { path, outline: facts }]));
    this.marked = [...modules.values()].map((module) => ({ module, exprs: [...everyExpr(module.outline)] }));
    const resolve = importResolver(context.tree);
    this.evaluator = new Evaluator((specifier, importer) => {
      const path = resolve(specifier, importer);
      if (path && !modules.has(path))
        modules.set(path, { path, outline: readOutline(path, context.tree.read(path) ?? '') });
      return modules.get(path ?? '');
    });
  }

  classes(): Class[] {
    return this.values((expr) => expr.kind === 'class').filter((value) => value.kind === 'class');
  }

  /** Every call written with one of these names, wherever it is. */
  calls(...names: string[]): Call[] {
    const isWanted = (expr: Expr, module: Module): boolean =>
      expr.kind === 'call' && names.includes(calleeName(expr.callee, module));
    return this.values(isWanted).filter((value) => value.kind === 'call');
  }

  /** Every object literal that has these keys. */
  objects(...keys: string[]): Value[] {
    const has = (expr: Expr, name: string): boolean =>
      expr.kind === 'object' && expr.entries.some(({ key }) => key?.kind === 'literal' && key.value === name);
    return this.values((expr) => keys.every((key) => has(expr, key)));
  }

  /** The top-level variables that a call initialises, each with the place of that call. */
  constants(): (Place & { name: string; endLine: number; value: Value })[] {
    return this.marked.flatMap(({ module }) =>
      module.outline.bindings.flatMap(({ name, value, topLevel }) =>
        topLevel && value?.kind === 'call'
          ? {
              name: name || (value.holder ?? ''),
              filePath: module.path,
              line: value.line,
              endLine: value.endLine,
              value: this.evaluator.evaluate(value, module),
            }
          : [],
      ),
    );
  }

  /** An option of the ORM's configuration: the one nearest to the file, in its service or else at the root. */
  setting(key: string, filePath: string): Value | undefined {
    if (!this.settings.has(key))
      this.settings.set(
        key,
        this.objects(key).flatMap((object) => entriesOf(object).find(([name]) => name === key)?.[1] ?? []),
      );
    const { serviceOf } = this.context;
    const all = this.settings.get(key)!;
    const own = all.filter((entry) => serviceOf(entry.filePath) === serviceOf(filePath));
    // Models are often a package apart from the application that configures them.
    const shared = all.filter((entry) => !this.declaresModels(serviceOf(entry.filePath)));
    return closest(own.length > 0 ? own : shared, filePath, (entry) => entry.filePath)?.value;
  }

  private readonly modelServices = new Set<string>();

  /** Says where the models are, so that one service's settings do not reach another's. */
  noteModels(places: readonly { filePath: string }[]): void {
    for (const { filePath } of places) this.modelServices.add(this.context.serviceOf(filePath));
  }

  private declaresModels(service: string): boolean {
    return this.modelServices.has(service);
  }

  warn({ filePath, line }: Place, message: string): void {
    this.context.warn(filePath, line, message);
  }

  /** The named entries of an object of fields. Those that cannot be known are reported. */
  fields(value: Value | undefined, owner: Place): [string, Entry][] {
    const unknown = value?.kind === 'object' ? get(value, '') && value.entries.get('') : owner;
    if (unknown) this.warn(unknown, 'Some fields here are only known when the code runs, and were left out.');
    return entriesOf(value).filter(([name]) => name);
  }

  private values(wanted: (expr: Expr, module: Module) => boolean): Value[] {
    return this.marked.flatMap(({ module, exprs }) =>
      exprs.filter((expr) => wanted(expr, module)).map((expr) => this.evaluator.evaluate(expr, module)),
    );
  }
}

function calleeName(callee: Expr, module: Module): string {
  if (callee.kind === 'member') return callee.key.kind === 'literal' ? String(callee.key.value) : '';
  if (callee.kind !== 'name') return '';
  const bound = module.outline.bindings[callee.binding ?? -1]?.value;
  if (bound?.kind === 'member') return calleeName(bound, module);
  return bound?.kind === 'import' && /^(?!default$)\w/.test(bound.name) ? bound.name : callee.name;
}

/** The model that a name means, among those of that name: the nearest one. */
export function namedModel<T extends { filePath: string }>(
  models: Map<string, T[]>,
  name: string | undefined,
  from: { filePath: string },
): T | undefined {
  return closest(models.get(name ?? '') ?? [], from.filePath, (model) => model.filePath);
}
