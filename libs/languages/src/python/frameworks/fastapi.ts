import type { Framework } from '../../syntax/syntax-language';
import { callsIn, VERBS } from './calls';

const requires = ['fastapi.'];

export const fastApi: Framework = (root, b) => {
  const { routes, routers, mounts } = b.facts;
  for (const call of callsIn(root, b)) {
    const { name } = call;
    if (name === 'APIRouter') {
      routers.push({ router: b.expressionAt(call.node), prefix: call.path('prefix') ?? '' });
    } else if (name === 'include_router') {
      mounts.push({
        parent: call.receiver,
        child: b.expressionAt(call.argument('router', 0)),
        prefix: call.path('prefix') ?? '',
      });
    } else if (name === 'mount') {
      mounts.push({
        parent: call.receiver,
        child: b.expressionAt(call.argument('app', 1)),
        prefix: call.path('path', 0) ?? '',
      });
    } else if (
      name === 'add_api_route' ||
      ((name === 'api_route' || name === 'websocket' || VERBS.includes(name)) && call.decorated !== undefined)
    ) {
      const path = call.path('path', 0);
      if (path === undefined) continue;
      const handler = name === 'add_api_route' ? call.handler('endpoint', 1) : undefined;
      for (const verb of call.verbs(VERBS.includes(name) ? name.toUpperCase() : 'GET')) {
        routes.push({
          verb,
          path,
          router: call.receiver,
          requires,
          declaration: call.decorated,
          ...handler,
          ...call.lines,
        });
      }
    }
  }
};
