import type { Framework } from '../../syntax/syntax-language';
import { methodCallsIn, verbOf, VERBS } from './calls';

const requires = ['github.com/gin-gonic/gin'];

export const gin: Framework = (root, b) => {
  for (const call of methodCallsIn(root, b)) {
    const { name, args } = call;
    if (name === 'Group' && args.length && args[0]!.type !== 'func_literal') call.addMount(call.path(0));
    else if (name === 'Use' && call.node.parent?.type !== 'expression_statement') call.addMount('');
    else if (name === 'Handle' && args.length > 2) call.addRoute(verbOf(args[0]), call.path(1), requires);
    else if (name === 'Match' && args.length > 2) {
      for (const verb of args[0]!.descendants('literal_element'))
        call.addRoute(verbOf(verb), call.path(1), requires);
    } else if ((VERBS.has(name) || name === 'Any') && args.length > 1)
      call.addRoute(name.toUpperCase(), call.path(0), requires);
  }
};
