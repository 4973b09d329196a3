import type { Framework } from '../../syntax/syntax-language';
import { MethodCall, methodCallsIn } from './calls';

const requires = ['net/http'];

export const netHttp: Framework = (root, b) => {
  for (const call of methodCallsIn(root, b)) {
    if ((call.name !== 'Handle' && call.name !== 'HandleFunc') || call.args.length !== 2) continue;
    const handler = new MethodCall(call.args[1]!, b);
    if (handler.name === 'StripPrefix' && handler.args.length === 2)
      call.addMount(handler.path(0), handler.args[1]);
    const pattern = call.path(0);
    // A pattern is `[VERB ][host]/path`.
    const parts = typeof pattern === 'string' ? /^(?:([A-Z]+)\s+)?[^/]*(.*)$/.exec(pattern) : undefined;
    call.addRoute(parts?.[1] ?? 'ANY', parts?.[2] ?? pattern, requires);
  }
};
