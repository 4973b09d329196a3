import type { CallExpression, Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { joinPaths } from '@seismo/facts/route-names';
import type { Asking } from '../../compiler/asking';
import { foldersUpFrom } from '../../files';
import { dottedName, modifiersOf } from '../../syntax';
import { importsAny, type Framework } from '../framework';
import type { RouteFile } from '../route-file';
import { verbOf } from '../routers';
import { beside, type Located } from '../tracer';
import { applicationPaths, versionsOf } from './nest-application';

const PACKAGES = ['@nestjs/common', '@nestjs/core'];
const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options', 'All', 'Search', 'Sse'];

// A module's path in RouterModule applies to its own controllers, not to the modules that it imports.
const controllersOf = (module: string) => `${module} controllers`;
const applicationIn = (folder: string) => `nest application in ${folder}`;

export const nest: Framework = {
  packages: PACKAGES,
  concerns: (script) => importsAny(script, PACKAGES),
  *read(file) {
    for (const declaration of file.find(ts.isClassDeclaration)) {
      const decorators = yield* decoratorsOf(declaration, file);
      const [controller, module] = [decorators.get('Controller'), decorators.get('Module')];
      if (controller) yield* readController(declaration, controller, file);
      if (module) yield* readModule(file.routerAt(file.at(declaration)), file.at(module.arguments[0]), file);
    }
    for (const call of file.find(ts.isCallExpression)) {
      if (!/^(?:register|create)$/.test(dottedName(call.expression)?.at(-1) ?? '')) continue;
      const { external } = yield* file.trace.origin(file.at(call.expression));
      const argument = file.at(call.arguments[0]);
      if (external === '@nestjs/core.RouterModule.register') yield* readModuleRoutes(argument, '', file);
      if (external !== '@nestjs/core.NestFactory.create') continue;
      const root = { prefix: '', finish: yield* applicationPaths(call, file) };
      if (!root.finish) continue;
      const children = [...(yield* modulesIn(argument, file)), applicationIn(file.script.folder)];
      for (const child of children) file.facts.mounts.push({ child, ...root });
    }
  },
};

/** Nest's own decorators on a declaration, by name. */
function* decoratorsOf(node: Node, file: RouteFile): Asking<Map<string, CallExpression>> {
  const found = new Map<string, CallExpression>();
  for (const modifier of modifiersOf(node)) {
    if (!ts.isDecorator(modifier) || !ts.isCallExpression(modifier.expression)) continue;
    const { external } = yield* file.trace.origin(file.at(modifier.expression.expression));
    const [from, name] = external?.split('.') ?? [];
    if (from === '@nestjs/common' && name) found.set(name, modifier.expression);
  }
  return found;
}

/** What no known import leads to belongs to the application that is started in a folder above it. */
function fallBackToApplication(child: string, { facts, script }: RouteFile): void {
  for (const folder of foldersUpFrom(script.folder)) {
    facts.mounts.push({ child, parent: applicationIn(folder), prefix: '', isFallback: true });
  }
}

function* readController(declaration: Node, decorator: CallExpression, file: RouteFile): Asking<void> {
  const { trace, facts } = file;
  const router = file.routerAt(file.at(declaration));
  facts.routers.add(router);
  fallBackToApplication(router, file);
  const given = decorator.arguments[0] && (yield* trace.origin(file.at(decorator.arguments[0])));
  const path =
    given && ts.isObjectLiteralExpression(given.node) ? yield* trace.property(given, 'path') : given;
  const prefixes = path ? yield* trace.texts(path) : [''];
  const shared = yield* versionsOf(yield* trace.property(given, 'version'), file);

  for (const method of ts.isClassDeclaration(declaration) ? declaration.members : []) {
    const decorators = yield* decoratorsOf(method, file);
    for (const [name, { arguments: args }] of decorators) {
      if (!VERBS.includes(name)) continue;
      const route = {
        verb: name === 'Sse' ? 'GET' : verbOf(name),
        router,
        versions: (yield* versionsOf(file.at(decorators.get('Version')?.arguments[0]), file)) ?? shared,
        handler: yield* file.handlerOf(file.at(method)),
        ...file.linesOf(method),
      };
      for (const own of args[0] ? yield* trace.texts(file.at(args[0])) : ['']) {
        for (const prefix of prefixes) facts.routes.push({ ...route, path: joinPaths(prefix, own) });
      }
    }
  }
}

function* readModule(module: string, options: Located | undefined, file: RouteFile): Asking<void> {
  const { trace, facts } = file;
  fallBackToApplication(module, file);
  facts.mounts.push({ child: controllersOf(module), parent: module, prefix: '', isFallback: true });
  for (const controller of yield* trace.elements(yield* trace.property(options, 'controllers'))) {
    facts.mounts.push({ child: file.routerAt(controller), parent: controllersOf(module), prefix: '' });
  }
  for (const child of yield* modulesIn(yield* trace.property(options, 'imports'), file)) {
    facts.mounts.push({ child, parent: module, prefix: '' });
  }
}

/** Each may be written `Users`, `Users.forRoot(…)` or `forwardRef(() => Users)`. */
function* modulesIn(list: Located | undefined, file: RouteFile): Asking<string[]> {
  const modules: string[] = [];
  for (let item of yield* file.trace.elements(list)) {
    if (ts.isCallExpression(item.node)) {
      const { expression: callee, arguments: args } = item.node;
      const named = ts.isPropertyAccessExpression(callee)
        ? beside(item, callee.expression)
        : args[0] && file.trace.returned(beside(item, args[0]));
      if (named) item = yield* file.trace.origin(named);
    }
    if (ts.isClassDeclaration(item.node)) modules.push(file.routerAt(item));
  }
  return modules;
}

function* readModuleRoutes(
  list: Located | undefined,
  above: string,
  file: RouteFile,
  depth = 0,
): Asking<void> {
  const { trace, facts } = file;
  for (const entry of depth < 8 ? yield* trace.elements(list) : []) {
    const [path = ''] = yield* trace.texts(yield* trace.property(entry, 'path'));
    const prefix = joinPaths(above, path);
    for (const module of yield* modulesIn((yield* trace.property(entry, 'module')) ?? entry, file)) {
      const child = controllersOf(module);
      facts.mounts.push({ child, parent: module, prefix }, { child, prefix, isFallback: true });
    }
    yield* readModuleRoutes(yield* trace.property(entry, 'children'), prefix, file, depth + 1);
  }
}
