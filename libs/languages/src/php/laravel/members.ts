import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { Declaration, Scope } from '@seismo/facts/file-facts';
import { snakeCase } from 'change-case';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import type { Framework } from '../../syntax/syntax-language';
import { argumentsOf } from '../names';
import { typedTags } from '../phpdoc';
import { PLURAL_RELATIONS, SINGLE_RELATIONS } from './library';

/** Declares the members that Eloquent and facades answer to at run time, as other names for those written. */
export const laravelMembers: Framework = (root, b) => {
  if (!b.facts.imports.some(({ path }) => path[0] === 'Illuminate')) return;
  for (const method of root.descendants('method_declaration')) {
    const id = b.declarationAt(method);
    const declaration = b.facts.declarations[id ?? -1];
    if (!declaration) continue;
    const { name } = declaration.symbol;
    const returned = method.field('body')?.child('return_statement')?.children[0];
    const alias = (name: string, kind: 'method' | 'property', type: ExprId | undefined): void => {
      const role = kind === 'property' ? 'getter' : 'function';
      b.declare(method, { name, kind, role, type, hidden: true, standsFor: id });
    };
    b.within(declaration.scope, (owner) => {
      const scope = /^scope([A-Z])(\w*)$/.exec(name);
      const accessor = /^get(\w+)Attribute$/.exec(name)?.[1];
      if (scope) {
        const builder = b.builtin('Illuminate.Database.Eloquent.Builder', b.self('selfType'));
        alias(scope[1]!.toLowerCase() + scope[2]!, 'method', builder);
      } else if (accessor) alias(`$${snakeCase(accessor)}`, 'property', declaration.type);
      else if (method.field('return_type')?.text === 'Attribute')
        alias(`$${snakeCase(name)}`, 'property', undefined);
      else if (name === 'getFacadeAccessor') forwardFacade(b, owner, returned);
      else {
        const loaded = typeRelation(b, declaration, returned);
        if (loaded !== undefined) alias(`$${name}`, 'property', loaded);
      }
    });
  }
};

/** A facade that gives a container key instead of a class names the class in `@see`, if anywhere. */
function forwardFacade(b: FactsBuilder, facade: Scope, accessor: SyntaxNode | undefined): void {
  const [seen] = typedTags(b, b.facts.declarations[facade.owner ?? -1]?.symbol.doc, 'see');
  const type = accessor?.text.endsWith('::class') ? b.expressionAt(accessor) : (seen?.type ?? UNKNOWN);
  facade.bases?.unshift({ type, relation: 'embedded' });
}

/** Types a method that returns `$this->hasMany(Post::class)…`, and gives the type of the loaded relation. */
function typeRelation(b: FactsBuilder, method: Declaration, returned?: SyntaxNode): ExprId | undefined {
  let call = returned;
  while (call?.field('object')?.type === 'member_call_expression') call = call.field('object');
  if (call?.field('object')?.text !== '$this') return undefined;
  const relation = call.field('name')?.text.replace(/^./, (first) => first.toUpperCase()) ?? '';
  if (relation === 'MorphTo') return UNKNOWN;
  const isPlural = PLURAL_RELATIONS.includes(relation);
  if (!isPlural && !SINGLE_RELATIONS.includes(relation)) return undefined;
  const model = b.expressionAt(argumentsOf(call)[0]);
  method.type = b.builtin('Illuminate.Database.Eloquent.Builder', model);
  return isPlural ? b.builtin('Illuminate.Support.Collection', model) : model;
}
