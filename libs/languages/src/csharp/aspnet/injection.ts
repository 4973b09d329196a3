import type { ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../../syntax/builder';
import { dependencyOf } from '../../syntax/injection';
import type { SyntaxNode } from '../../syntax/node';
import { attributeName, attributesOf } from '../attributes';
import { parameterNodes } from '../header';
import { simpleName } from '../types';

const CONTAINERS = /^(IEnumerable|Lazy|IOptions|IOptionsSnapshot|IOptionsMonitor)$/;
const ACTIVATED_BASE =
  /Controller|^(I\w+Handler|IPipelineBehavior|IConsumer|PageModel|Hub|ViewComponent|BackgroundService|IHostedService|IMiddleware)$/;
const REGISTRATION = /^(Try)?Add(Keyed)?(Singleton|Scoped|Transient|HostedService|HttpClient)$/;

/** The container fills the constructors of the classes that ASP.NET activates and of those that are registered. */
export function addInjection(root: SyntaxNode, b: FactsBuilder): void {
  const { declarations, expressions } = b.facts;
  for (const node of root.descendants('class_declaration', 'method_declaration')) {
    const declaration = declarations[b.declarationAt(node) ?? -1];
    if (!declaration) continue;
    const inject = (types: readonly (ExprId | undefined)[]) => {
      if (types.length)
        (declaration.injects ??= []).push(...types.map((type) => dependencyOf(type, CONTAINERS, b)));
    };
    if (node.type === 'method_declaration') {
      const names = parameterNodes(node)
        .filter((parameter) => has(parameter, /^From(Keyed)?Services$/))
        .map(simpleName);
      inject(declaration.parameters!.filter(({ name }) => names.includes(name)).map(({ type }) => type));
      continue;
    }
    const members = node.field('body')?.children ?? [];
    const declared = (each: SyntaxNode | undefined) => declarations[b.declarationAt(each) ?? -1] ?? [];
    const constructors = [node.child('parameter_list'), ...members]
      .flatMap(declared)
      .filter(({ role }) => role === 'constructor');
    inject(constructors.flatMap(({ parameters = [] }) => parameters.map(({ type }) => type)));
    const properties = members.filter((member) => has(member, /^(Inject|FromServices)$/)).flatMap(declared);
    inject(properties.map(({ type }) => type));
    const bases = node.child('base_list')?.children ?? [];
    const isActivated =
      properties.length ||
      has(node, /^(Api)?Controller$/) ||
      bases.some((base) => ACTIVATED_BASE.test(simpleName(base.field('type') ?? base)));
    if (declaration.injects && !isActivated) declaration.injectsIfRegistered = true;
  }

  for (const call of expressions) {
    const generic = call.kind === 'call' ? expressions[call.callee] : undefined;
    const callee = generic?.kind === 'generic' ? expressions[generic.of] : generic;
    if (call.kind !== 'call' || callee?.kind !== 'member' || !REGISTRATION.test(callee.name)) continue;
    const types =
      generic?.kind === 'generic' ? generic.args : call.args.flatMap((argument) => typeNamedBy(argument, b));
    (b.facts.registered ??= []).push(...types.slice(-1));
  }
}

/** `T` of `typeof(T)`. */
function typeNamedBy(argument: ExprId, b: FactsBuilder): ExprId[] {
  const value = b.facts.expressions[argument];
  const type = value?.kind === 'instance' ? b.facts.expressions[value.type] : undefined;
  return type?.kind === 'builtin' && type.name === 'Type' ? (type.args ?? []) : [];
}

function has(declaration: SyntaxNode, attribute: RegExp): boolean {
  return attributesOf(declaration).some((each) => attribute.test(attributeName(each)));
}
