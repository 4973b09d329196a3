import type { Framework } from '../../syntax/syntax-language';

/** Classes that code builds itself, from data: events, queued jobs, mail, resources, casts and exceptions. */
const CARRIES_DATA =
  /(Event|Dispatchable|SerializesModels|ShouldQueue|Mailable|Notification|Resource|Exception)\b/;

/** The container fills a constructor's class-typed parameters. */
export const laravelInjection: Framework = (root, b) => {
  for (const type of root.descendants('class_declaration')) {
    const members = type.field('body')?.children ?? [];
    const constructor = members.find((member) => member.field('name')?.text === '__construct');
    const declaration = b.facts.declarations[b.declarationAt(type) ?? -1];
    const traits = members.filter((member) => member.type === 'use_declaration');
    const lineage = [type.child('base_clause'), type.child('class_interface_clause'), ...traits];
    if (!declaration || !constructor || lineage.some((node) => CARRIES_DATA.test(node?.text ?? ''))) continue;
    const parameters = constructor.field('parameters')?.children ?? [];
    const isClass = (parameter: (typeof parameters)[number]) =>
      parameter.descendants('named_type').length > 0;
    // The container cannot make up a scalar.
    if (parameters.some((parameter) => !isClass(parameter) && !parameter.field('default_value'))) continue;
    if (constructor.child('visibility_modifier')?.text === 'private') continue;
    declaration.injects = parameters
      .flatMap((parameter) => parameter.descendants('named_type'))
      .map((written) => b.expressionAt(written));
  }
};
