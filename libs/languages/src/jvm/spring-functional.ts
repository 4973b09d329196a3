import { UNKNOWN, type CallExpr, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';

const VERB = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;

interface NamedCall extends CallExpr {
  name: string;
  line: number;
  scope: number;
  receiver?: ExprId;
}

/**
 * Routes of `RouterFunctions` and of Kotlin's `router { }`: `GET(path, handler)` and `route(GET(path), handler)`,
 * under the prefixes of the `path` and `nest` calls around them.
 */
export function addFunctionalRoutes(b: FactsBuilder): void {
  const { imports, expressions, scopes, routes } = b.facts;
  if (
    !imports.some(({ path }) =>
      /^org\.springframework\.web\.(servlet|reactive)\.function\b/.test(path.join('.')),
    )
  )
    return;
  const callAt = (id: ExprId | undefined): NamedCall | undefined => {
    const call = expressions[id ?? UNKNOWN];
    const callee = call?.kind === 'call' ? expressions[call.callee] : undefined;
    if (call?.kind !== 'call' || (callee?.kind !== 'name' && callee?.kind !== 'member') || !callee.line)
      return undefined;
    return {
      ...call,
      name: callee.name,
      line: callee.line,
      scope: callee.scope,
      receiver: callee.kind === 'member' ? callee.of : undefined,
    };
  };
  /** Finds `name(...)` in a predicate such as `GET("/a").and(accept(JSON))`. */
  const within = (id: ExprId | undefined, name: RegExp): NamedCall | undefined => {
    const call = callAt(id);
    if (call?.name !== 'and') return call && name.test(call.name) ? call : undefined;
    return within(call.receiver, name) ?? within(call.args[0], name);
  };
  const prefixOf = ({ name, args, receiver }: NamedCall): ExprId | undefined => {
    if (name === 'path') return args.length > 1 ? args[0] : undefined;
    if (!/^(andN|n)est$/.test(name)) return undefined;
    const predicate = args.length > 1 ? args[0] : receiver;
    return callAt(predicate) ? within(predicate, /^path$/)?.args[0] : predicate;
  };

  // An expression comes after its parts, so a nested router's lie between its call's two arguments, or in its lambda.
  const nests = expressions.flatMap((_, id) => {
    const call = callAt(id);
    const prefix = call && prefixOf(call);
    return prefix === undefined
      ? []
      : [{ prefix, from: Math.max(call!.callee, call!.args.at(-2) ?? 0), until: id }];
  });
  for (const id of expressions.keys()) {
    const call = callAt(id);
    if (!call) continue;
    const matcher = /^(andR|r)oute$/.test(call.name)
      ? within(call.args[0], VERB)
      : VERB.test(call.name)
        ? call
        : undefined;
    const handler = call.args.at(-1);
    const kind = expressions[handler ?? UNKNOWN]?.kind;
    if (!matcher || (call.args.length < 2 && kind !== 'lambda' && !isReference(handler, b))) continue;
    const [first] = matcher.args;
    const own = first === handler || callAt(first) ? [] : [first!];
    const parts = [
      ...nests
        .filter(({ from, until }) => from < id && id < until)
        .map(({ prefix }) => prefix)
        .reverse(),
      ...own,
    ];
    const router = parts.reduce<ExprId | undefined>((parent, prefix) => {
      const child = b.add({ kind: 'literal', type: 'Router' });
      b.facts.mounts.push({ parent, child, prefix });
      return child;
    }, undefined);
    let scope = scopes[call.scope];
    while (scope && scope.owner === undefined) scope = scopes[scope.parent ?? -1];
    routes.push({
      verb: matcher.name,
      path: '',
      router,
      handler,
      declaration: scope?.owner,
      startLine: call.line,
      endLine: call.line,
    });
  }
}

function isReference(id: ExprId | undefined, b: FactsBuilder): boolean {
  const expression = b.facts.expressions[id ?? UNKNOWN];
  return !!expression && 'use' in expression && expression.use === 'reference';
}
