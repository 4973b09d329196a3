import * as ts from 'typescript-native/ast/is';
import { isVerb, routerFramework } from '../routers';

export const hono = routerFramework({
  packages: ['hono', 'hono/tiny', 'hono/quick', '@hono/zod-openapi'],
  makers: /\.(?:OpenAPI)?Hono$/,
  types: /\.(?:OpenAPI)?Hono$/,
  methods: ['route', 'on', 'basePath', 'openapi'],
  viewMethod: 'basePath',
  *read(call, routers) {
    const { trace } = routers.file;
    const { router, method, args } = call;
    const [first, second] = args;
    if (!first) return;
    if (isVerb(method)) {
      // A verb with no path takes that of the call before it in the chain.
      let link = call.call;
      while (
        ts.isFunctionLikeDeclaration((yield* trace.origin(routers.file.at(link.arguments[0] ?? link))).node)
      ) {
        const before = ts.isPropertyAccessExpression(link.expression) && link.expression.expression;
        if (!before || !ts.isCallExpression(before))
          return yield* routers.addRoutes(call, [method], undefined, args.at(-1));
        link = before;
      }
      if (second || link !== call.call)
        yield* routers.addRoutes(call, [method], routers.file.at(link.arguments[0]), args.at(-1));
    } else if (method === 'on' && args.length > 2) {
      yield* routers.addRoutes(call, yield* trace.texts(first), second, args.at(-1));
    } else if (method === 'route' && second) {
      const child = yield* routers.routerOf(second);
      if (child) routers.mount(child.id, router, yield* trace.text(first));
    } else if (method === 'openapi' && second) {
      const made = yield* trace.origin(first);
      const route = ts.isCallExpression(made.node)
        ? { ...made, node: made.node.arguments[0] ?? made.node }
        : made;
      const verbs = yield* trace.texts(yield* trace.property(route, 'method'));
      yield* routers.addRoutes(call, verbs, yield* trace.property(route, 'path'), second);
    }
  },
});
