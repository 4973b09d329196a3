import type { Framework } from '../../syntax/syntax-language';
import { callsIn, VERBS } from './calls';

const requires = ['flask.'];

export const flask: Framework = (root, b) => {
  const { routes, routers, mounts } = b.facts;
  for (const call of callsIn(root, b)) {
    const { name } = call;
    if (name === 'Blueprint') {
      routers.push({ router: b.expressionAt(call.node), prefix: call.path('url_prefix') ?? '' });
    } else if (name === 'register_blueprint') {
      const prefix = call.path('url_prefix');
      const child = b.expressionAt(call.argument('blueprint', 0));
      mounts.push({
        parent: call.receiver,
        child,
        prefix: prefix ?? '',
        replacesPrefix: prefix !== undefined || undefined,
      });
    } else if (
      name === 'add_url_rule' ||
      ((name === 'route' || VERBS.includes(name)) && call.decorated !== undefined)
    ) {
      const path = call.path('rule', 0);
      if (path === undefined) continue;
      const handler = name === 'add_url_rule' ? call.handler('view_func', 2) : undefined;
      const fallback = VERBS.includes(name) ? name.toUpperCase() : handler?.methods ? 'ANY' : 'GET';
      for (const verb of call.verbs(fallback)) {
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
