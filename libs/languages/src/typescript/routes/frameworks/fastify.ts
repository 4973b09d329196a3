import { posix } from 'node:path';
import * as ts from 'typescript-native/ast/is';
import { joinPaths } from '@seismo/facts/route-names';
import type { Asking } from '../../compiler/asking';
import { foldersUpFrom } from '../../files';
import { defaultExportOf, dottedName } from '../../syntax';
import type { Framework } from '../framework';
import type { RouteFile } from '../route-file';
import { routerFramework, Routers, type RouterCall, type RouterStyle } from '../routers';
import { beside, type Located } from '../tracer';

const AUTOLOAD = ['@fastify/autoload', 'fastify-autoload'];
const loadedFrom = (folder: string) => `fastify folder ${folder}`;

const style: RouterStyle = {
  packages: ['fastify', 'fastify-plugin', ...AUTOLOAD],
  makers: /^fastify(?:\.[fF]astify)?$/,
  types: /\.Fastify(?:Instance|Plugin(?!Options)\w*)$/,
  methods: ['register', 'route'],
  *read(call, routers) {
    const { trace } = routers.file;
    const { method, args } = call;
    if (method === 'register') return yield* readRegister(call, routers);
    const handler = (yield* trace.property(args.at(-1), 'handler')) ?? args.at(-1);
    if (method === 'route') {
      const path = (yield* trace.property(args[0], 'url')) ?? (yield* trace.property(args[0], 'path'));
      yield* routers.addRoutes(
        call,
        yield* trace.texts(yield* trace.property(args[0], 'method')),
        path,
        handler,
      );
    } else if (args.length > 1) {
      yield* routers.addRoutes(call, [method], args[0], handler);
    }
  },
};

const byCalls = routerFramework(style);

export const fastify: Framework = {
  ...byCalls,
  *read(file) {
    yield* byCalls.read(file);
    yield* offerToAutoload(file);
  },
};

function* readRegister({ router, args: [given, options] }: RouterCall, routers: Routers): Asking<void> {
  if (!given) return;
  const { trace } = routers.file;
  const [prefix = ''] = yield* trace.texts(yield* trace.property(options, 'prefix'));
  const { external = '' } = yield* trace.origin(given);
  if (AUTOLOAD.includes(external)) {
    const folder = yield* folderOf(yield* trace.property(options, 'dir'), routers.file);
    const [inner = ''] = yield* trace.texts(
      yield* trace.property(yield* trace.property(options, 'options'), 'prefix'),
    );
    if (folder) routers.mount(loadedFrom(folder), router, joinPaths(prefix, inner));
    return;
  }
  const plugin = yield* pluginOf(given, routers);
  if (plugin) routers.mount(plugin.instance, router, plugin.takesPrefix ? prefix : '');
}

/** A plugin wrapped by fastify-plugin shares its parent's context, and so ignores a prefix. */
function* pluginOf(
  located: Located,
  routers: Routers,
): Asking<{ instance: string; takesPrefix: boolean } | undefined> {
  const { trace } = routers.file;
  let plugin = (yield* trace.property(located, 'default')) ?? (yield* trace.origin(located));
  let takesPrefix = true;
  if (ts.isCallExpression(plugin.node)) {
    const callee = yield* trace.origin(beside(plugin, plugin.node.expression));
    const [wrapped] = plugin.node.arguments;
    takesPrefix = !callee.external?.startsWith('fastify-plugin');
    const inner = takesPrefix ? trace.returned(callee) : wrapped && beside(plugin, wrapped);
    if (inner) plugin = yield* trace.origin(inner);
  }
  const instance = routers.parameterOf(plugin, 0);
  return instance ? { instance, takesPrefix } : undefined;
}

/** The folder in `join(__dirname, 'routes')`. */
function* folderOf(dir: Located | undefined, { trace }: RouteFile): Asking<string | undefined> {
  if (!dir || !ts.isCallExpression(dir.node)) return undefined;
  if (!/^(?:join|resolve)$/.test(dottedName(dir.node.expression)?.at(-1) ?? '')) return undefined;
  const parts = [];
  for (const part of [...dir.node.arguments].slice(1)) parts.push(yield* trace.text(beside(dir, part)));
  return posix.join(dir.script.folder, ...parts, '.').replace(/\/$/, '');
}

/** If a folder above is autoloaded, the file's plugin is served under the folders between, with `_id` as `:id`. */
function* offerToAutoload(file: RouteFile): Asking<void> {
  const { script, source, project } = file;
  const assigned = script.commonJsExports.get('');
  const exported =
    defaultExportOf(source) ?? (assigned === undefined ? undefined : project.node(script, assigned));
  const plugin = exported && (yield* pluginOf(file.at(exported), new Routers(file, style)));
  if (!plugin) return;
  const named = file
    .find(ts.isVariableDeclaration)
    .find(({ name }) => dottedName(name)?.[0] === 'autoPrefix');
  const [own] = yield* file.trace.texts(file.at(named));
  for (const folder of foldersUpFrom(script.folder)) {
    const between = posix.relative(folder, script.folder).replace(/(^|\/)_/g, '$1:');
    const prefix = plugin.takesPrefix ? (own ?? between) : '';
    file.facts.mounts.push({ child: plugin.instance, parent: loadedFrom(folder), prefix, isFallback: true });
  }
}
