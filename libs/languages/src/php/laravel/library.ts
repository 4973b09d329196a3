import type { Library, LibraryMembers } from '@seismo/facts/language';
import { membersOfType } from '../../syntax/library-members';

function returning(type: string, names: string): LibraryMembers {
  return membersOfType(`(..._) => ${type}`, names);
}

const REFINERS = `where orWhere whereIn whereNotIn whereNull whereNotNull whereHas whereDoesntHave whereKey whereRaw
  whereBetween whereDate whereColumn whereNot whereBelongsTo whereRelation has doesntHave with without withCount
  withTrashed onlyTrashed withoutGlobalScopes scopes select addSelect selectRaw distinct join leftJoin orderBy
  orderByDesc orderByRaw groupBy latest oldest inRandomOrder limit take skip offset when unless lockForUpdate`;
const FINDERS = `first firstOrFail firstWhere sole find findOrFail findOrNew firstOrNew firstOrCreate
  updateOrCreate create forceCreate make`;
const LISTERS = 'get all findMany cursor lazy paginate simplePaginate cursorPaginate';
export const SINGLE_RELATIONS = ['BelongsTo', 'HasOne', 'HasOneThrough', 'MorphOne'];
export const PLURAL_RELATIONS = ['HasMany', 'BelongsToMany', 'HasManyThrough', 'MorphMany', 'MorphToMany'];

const MAKE = '<T>(type T, ..._) => T';

export const LARAVEL_LIBRARY = {
  types: {
    'Illuminate.Database.Eloquent.Model': {
      ...returning('Illuminate.Database.Eloquent.Builder<Self>', `query newQuery on ${REFINERS}`),
      ...returning('Self', `${FINDERS} fresh refresh replicate fill forceFill load loadMissing newInstance`),
      ...returning('Illuminate.Support.Collection<Self>', LISTERS),
      factory: '(..._) => Illuminate.Database.Eloquent.Factories.Factory<Self>',
    },
    'Illuminate.Foundation.Auth.User: Illuminate.Database.Eloquent.Model': {},
    'Illuminate.Database.Eloquent.Builder<M>': {
      ...returning('Self', `${REFINERS} clone newQuery getQuery`),
      ...returning('M', `${FINDERS} __forward`),
      ...returning('Illuminate.Support.Collection<M>', LISTERS),
    },
    ...Object.fromEntries(
      [...SINGLE_RELATIONS, ...PLURAL_RELATIONS].map((name) => [
        `Illuminate.Database.Eloquent.Relations.${name}<M>: Illuminate.Database.Eloquent.Builder<M>`,
        {},
      ]),
    ),
    'Illuminate.Database.Eloquent.Factories.Factory<M>': {
      ...returning('Self', 'state for has hasAttached'),
      ...returning('M', 'create createOne createQuietly make makeOne'),
    },
    'Illuminate.Support.Collection<V>': {
      ...returning('V', 'first firstWhere firstOrFail last get find pop shift random sole current offsetGet'),
      ...returning(
        'Self',
        'where whereIn sortByDesc sort values unique reverse take slice merge concat keyBy load',
      ),
      ...membersOfType('((V) => _) => Self', 'each filter reject sortBy'),
      map: '<R>((V) => R) => Illuminate.Support.Collection<R>',
      all: '() => array<V>',
    },
    'Illuminate.Database.Eloquent.Collection<V>: Illuminate.Support.Collection<V>': {},
    'Illuminate.Foundation.Application': { make: MAKE, get: MAKE },
    'Illuminate.Contracts.Foundation.Application: Illuminate.Foundation.Application': {},
    'Illuminate.Http.Resources.Json.JsonResource': returning('Self', 'make additional'),
    'Illuminate.Support.Facades.App': { make: MAKE },
    'Illuminate.Support.ServiceProvider': { $app: 'Illuminate.Foundation.Application' },
    'Illuminate.Foundation.Testing.TestCase': {
      $app: 'Illuminate.Foundation.Application',
      ...returning(
        'Self',
        'actingAs from followingRedirects withHeader withHeaders withSession withoutExceptionHandling',
      ),
    },
  },
  functions: {
    app: ['() => Illuminate.Foundation.Application', MAKE],
    resolve: MAKE,
    collect: '<T>(array<T>) => Illuminate.Support.Collection<T>',
    tap: '<T>(T, (T) => _) => T',
    optional: '<T>(T) => T',
  },
} satisfies Library;
