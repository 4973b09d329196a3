import { posix } from 'node:path';
import type { ExprId } from '@seismo/facts/expression';
import { snakeCase } from 'change-case';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import type { Framework } from '../../syntax/syntax-language';
import { routerName } from '../requires';
import { calledName, constantNamed, literalText } from '../syntax';
import { Mapper, type RouteScope } from './mapper';

/** A namespace that mirrors app/controllers. Routes name controllers by file, whatever acronyms are set. */
export const CONTROLLERS = 'app/controllers';
/** A member that the file which draws another gives its router: the folder of its controllers. */
const DRAWN_IN = 'drawn in';
const TOP: RouteScope = { path: '', module: '', shallowPath: '' };

export const railsRoutes: Framework = (root, b) => {
  const { path } = b.facts;
  const controller = /(?:^|\/)app\/controllers\/(.+)_controller\.rb$/.exec(path)?.[1];
  if (controller) return enterController(root, b, controller);
  const drawnFolder = /^(?:.*\/)?config\/routes\//.exec(path)?.[0];
  if (!drawnFolder && !/(^|\/)config\/routes\.rb$/.test(path)) return;

  const name = routerName(path);
  b.declare(root, { name, kind: 'class', hidden: true });
  const draws = root
    .descendants('call')
    .filter((call) => /^(draw|append|prepend)$/.test(calledName(call)) && call.field('block'));
  for (const node of draws.length ? draws : [root]) {
    const engine = /^(.+)::Engine\.routes$/.exec(node.field('receiver')?.text ?? '')?.[1];
    const router = engine ? constantNamed(b, `${engine}::Engine`) : b.name(name);
    const own = engine
      ? folderIn(
          b,
          b.name(CONTROLLERS),
          engine
            .split('::')
            .map((part) => snakeCase(part))
            .join('/'),
        )
      : b.member(router, DRAWN_IN);
    const controllers = b.add({ kind: 'first', options: [own, b.name(CONTROLLERS)] });

    new Mapper({
      route(call, verb, path, controller, action) {
        const type = controller && action ? controllerIn(b, controllers, controller) : undefined;
        const handler = type === undefined ? undefined : b.member(b.instance(type), action!);
        b.facts.routes.push({
          verb: verb.toUpperCase(),
          path: normalised(path),
          router,
          handler,
          startLine: call.line,
          endLine: call.field('block') ? call.line : call.endLine,
        });
      },
      mount(call, target, scope) {
        const prefix = normalised(scope.path);
        if (calledName(call) === 'mount')
          return void b.facts.mounts.push({ parent: router, child: b.expressionAt(target), prefix });
        const folder = posix.relative(posix.dirname(path), drawnFolder ?? path.replace(/\.rb$/, ''));
        const child = b.add({
          kind: 'import',
          index: b.import(call, { from: `./${folder}/${literalText(target)}`, path: ['routes'] }),
        });
        b.facts.mounts.push({ parent: router, child, prefix });
        const values = [folderIn(b, controllers, scope.module)];
        b.within({ kind: 'extension', target: child }, () =>
          b.declare(call, { name: DRAWN_IN, kind: 'constant', hidden: true, static: true, values }),
        );
      },
    }).visit(node, TOP);
  }
};

function enterController(root: SyntaxNode, b: FactsBuilder, controller: string): void {
  const name = `${posix.basename(controller)}_controller`;
  const type = b.facts.declarations.find(
    ({ symbol, hidden, role }) =>
      role === 'type' && !hidden && symbol.name.toLowerCase() === name.replaceAll('_', ''),
  );
  if (type?.body === undefined) return;
  const values = [b.within(type.body, () => b.self('selfType'))];
  const folders = [CONTROLLERS, ...controller.split('/').slice(0, -1)];
  b.within({ kind: 'namespace', name: folders }, () =>
    b.declare(root, { name, kind: 'constant', hidden: true, values }),
  );
}

export function controllerIn(b: FactsBuilder, folder: ExprId, path: string): ExprId {
  return folderIn(b, folder, `${path}_controller`);
}

function folderIn(b: FactsBuilder, folder: ExprId, path: string): ExprId {
  return path
    .split('/')
    .filter(Boolean)
    .reduce((of, name) => b.member(of, name), folder);
}

/** An optional part takes the slash before it: `/a/(:b)` is `/a(/:b)`. */
function normalised(path: string): string {
  return path
    .split('/')
    .filter(Boolean)
    .join('/')
    .replace(/\/(\(+)\/?/g, '$1/');
}
