import * as ts from 'typescript-native/ast/is';
import { UNKNOWN_PATH } from '@seismo/facts/route-names';
import type { Asking } from '../../compiler/asking';
import { routerFramework, type RouterCall, type Routers } from '../routers';
import { beside, type Located } from '../tracer';

export const express = routerFramework({
  packages: ['express', 'express-promise-router'],
  makers: /^express(?:\.Router|-promise-router)?$/,
  types: /^express\.(?:Express|Application|Router|IRouter)$/,
  methods: ['use', 'route'],
  viewMethod: 'route',
  *read(call, routers) {
    const { router, method, args } = call;
    if (method === 'route') return;
    if (method === 'use') {
      for (const row of (yield* tableRows(call, routers)) ?? [args])
        yield* readUse({ ...call, args: row }, routers);
    } else if (router.base) {
      // After `route(path)` the verbs take handlers only.
      yield* routers.addRoutes(call, [method], undefined, args.at(-1));
    } else if (args.length > 1) {
      // With one argument, `get` reads a setting.
      yield* routers.addRoutes(call, [method], args[0], args.at(-1));
    }
  },
});

function* readUse({ router, args }: RouterCall, routers: Routers): Asking<void> {
  const { trace } = routers.file;
  let prefixes = [''];
  for (const [position, argument] of args.entries()) {
    const items = yield* trace.elements(argument);
    let isPath = position === 0 && args.length > 1;
    for (const item of items) {
      const child = yield* routers.routerOf(item);
      if (
        child?.isCertain ||
        item.external ||
        ts.isFunctionLikeDeclaration(item.node) ||
        ts.isCallExpression(item.node)
      )
        isPath = false;
      for (const prefix of child && !isPath ? prefixes : []) routers.mount(child!.id, router, prefix);
    }
    if (isPath) prefixes = items.length > 0 ? yield* trace.texts(argument) : [UNKNOWN_PATH];
  }
}

/** The arguments for each row in `table.forEach((row) => router.use(row.path, row.router))`. */
function* tableRows({ args }: RouterCall, { file }: Routers): Asking<Located[][] | undefined> {
  const fields = args.map(({ node }) => node).filter(ts.isPropertyAccessExpression);
  if (!fields[0] || fields.length !== args.length) return undefined;
  const row = yield* file.trace.origin(file.at(fields[0].expression));
  const loop =
    ts.isParameterDeclaration(row.node) || ts.isVariableDeclaration(row.node)
      ? row.node.parent.parent
      : undefined;
  const each =
    loop && ts.isCallExpression(loop) && ts.isPropertyAccessExpression(loop.expression) && loop.expression;
  const table = each ? each.expression : loop && ts.isForOfStatement(loop) && loop.expression;
  if (!table) return undefined;

  const rows: Located[][] = [];
  for (const item of yield* file.trace.elements(beside(row, table))) {
    const values = [];
    for (const { name } of fields) values.push(yield* file.trace.property(item, name.text));
    if (values.every((value) => value !== undefined)) rows.push(values);
  }
  return rows;
}
