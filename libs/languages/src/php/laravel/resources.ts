import pluralize from 'pluralize';

export interface ResourceOptions {
  only?: string[] | undefined;
  except?: string[] | undefined;
  /** The parameter's name for a resource, where it is not the singular. */
  parameters: ReadonlyMap<string, string>;
  /** The methods chained behind the registration, such as `shallow`. */
  modifiers: ReadonlySet<string>;
}

export interface ResourceRoute {
  verb: string;
  path: string;
  action: string;
}

/** Action, verb, whether it is about one member, and what follows in the path. */
const ACTIONS = [
  ['index', 'GET', false, ''],
  ['create', 'GET', false, '/create'],
  ['store', 'POST', false, ''],
  ['show', 'GET', true, ''],
  ['edit', 'GET', true, '/edit'],
  ['update', 'PUT', true, ''],
  ['update', 'PATCH', true, ''],
  ['destroy', 'DELETE', true, ''],
] as const;

/** The routes of `resource`, `apiResource`, `singleton` or `apiSingleton` for a name like `admin/posts.tags`. */
export function resourceRoutes(kind: string, name: string, options: ResourceOptions): ResourceRoute[] {
  const { only, except = [], parameters, modifiers } = options;
  const prefix = name.slice(0, name.lastIndexOf('/') + 1);
  const parents = name.slice(prefix.length).split('.');
  const own = parents.pop()!;
  const member = (resource: string): string =>
    `${resource}/{${(parameters.get(resource) ?? pluralize.singular(resource)).replaceAll('-', '_')}}`;
  const under = (last: string): string => prefix + [...parents.map(member), last].join('/');

  const isSingleton = /singleton/i.test(kind);
  const left = new Set(except);
  if (kind.startsWith('api')) left.add('create').add('edit');
  if (isSingleton) left.add('index');
  if (isSingleton && !modifiers.has('creatable')) {
    left.add('create').add('store');
    if (!modifiers.has('destroyable')) left.add('destroy');
  }
  const memberPath = modifiers.has('shallow') ? prefix + member(own) : under(member(own));
  return ACTIONS.filter(([action]) => !left.has(action) && (only?.includes(action) ?? true)).map(
    ([action, verb, isMember, suffix]) => ({
      verb,
      action,
      path: (isMember && !isSingleton ? memberPath : under(own)) + suffix,
    }),
  );
}
