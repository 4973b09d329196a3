import { pluralize, underscore } from 'inflected';
import { termsIn, textsOf, type Term } from '../shared/term';

/** A class's name as a table's, under the rules that an application adds in `inflections.rb`. */
export function tableNamer(calls: Term[]): (className: string) => string {
  const rules = calls.filter((call) => call.name === 'inflections').flatMap((call) => [...termsIn(call)]);
  const given = (rule: string): string[][] =>
    rules.filter((each) => each.name === rule).map((each) => each.args?.flatMap(textsOf) ?? []);
  const acronyms = given('acronym').flat();
  const plurals = new Map(
    [
      ...given('irregular'),
      ...given('uncountable')
        .flat()
        .map((word) => [word, word]),
    ].map(([one = '', many]) => [one, many]),
  );
  return (className) => {
    const words = underscore(
      acronyms.reduce(
        (name, each) => name.replaceAll(each, each[0] + each.slice(1).toLowerCase()),
        className,
      ),
    );
    const ending = [...plurals.keys()].find((word) => `_${words}`.endsWith(`_${word}`));
    return ending ? words.slice(0, -ending.length) + plurals.get(ending) : pluralize(words);
  };
}
