import type { Library } from '@seismo/facts/language';
import { membersOfType } from '../../syntax/library-members';

export const RELATION = 'ActiveRecord.Relation';

const REFINERS = `all where not or and order reorder limit offset joins left_joins left_outer_joins includes preload
  eager_load references distinct group having merge unscope unscoped none lock readonly from reverse_order excluding`;
const FINDERS = `find_by find_by! find_sole_by sole take take! first! last! second build create create! find_or_create_by
  find_or_create_by! find_or_initialize_by create_or_find_by create_or_find_by! first_or_create first_or_initialize`;

export const RAILS_TYPES: Library['types'] = {
  'ActiveRecord.Base': {
    ...membersOfType(`(..._) => ${RELATION}<Self>`, `${REFINERS} select`),
    ...membersOfType('(..._) => Self', `${FINDERS} find first last reload lock!`),
    find_each: '((Self) => _) => _',
  },
  // A relation answers to its model's scopes and class methods.
  [`${RELATION}<M>: Array<M>`]: {
    ...membersOfType('(..._) => Self', `${REFINERS} reload load page`),
    ...membersOfType('(..._) => M', FINDERS),
    find_each: '((M) => _) => _',
    __forward: '() => type M',
  },
  'Capybara.DSL': membersOfType('(..._) => Capybara.Session', 'page visit find within'),
  'ActionMailer.Base': { with: '(..._) => type Self' },
  'ActiveJob.Base': { set: '(..._) => type Self' },
};
