import type { Framework } from '../../syntax/syntax-language';
import { methodCallsIn, verbOf, VERBS } from './calls';

const requires = ['github.com/go-chi/chi'];

export const chi: Framework = (root, b) => {
  for (const call of methodCallsIn(root, b)) {
    const { name, args } = call;
    const verb = name.toUpperCase();
    if (name === 'With') call.addMount('');
    else if (name === 'Group' && args.length === 1) call.addMount('', args[0]);
    else if (/^Method(Func)?$/.test(name) && args.length === 3)
      call.addRoute(verbOf(args[0]), call.path(1), requires);
    else if (args.length !== 2) continue;
    else if (name === 'Route' || name === 'Mount') call.addMount(call.path(0), args[1]);
    else if (/^Handle(Func)?$/.test(name)) call.addRoute('ANY', call.path(0), requires);
    else if (VERBS.has(verb) && name !== verb) call.addRoute(verb, call.path(0), requires);
  }
};
