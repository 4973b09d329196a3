import type { DeclarationId } from '@seismo/facts/expression';
import type { Declaration } from '@seismo/facts/file-facts';
import type { RoutePath } from '@seismo/facts/routes';
import type { FactsBuilder } from '../syntax/builder';
import { ControllerRouters } from '../syntax/controllers';
import { dependencyOf } from '../syntax/injection';
import type { SyntaxNode } from '../syntax/node';
import type { Framework } from '../syntax/syntax-language';
import type { Annotation } from './annotation';
import { addFunctionalRoutes } from './spring-functional';

const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;
const CONTROLLER = /^(Rest)?Controller$/;
const COMPONENT =
  /^(Component|Service|Repository|Configuration|SpringBootApplication|(Rest)?Controller(Advice)?|Named|Singleton)$/;
const INJECTED = /^(Autowired|Inject|Resource)$/;
const CONTAINERS = /^(List|Set|Collection|Map|Optional|Provider|ObjectProvider|ObjectFactory|Lazy)$/;

interface Member {
  id: DeclarationId;
  declaration: Declaration;
  annotations: readonly Annotation[];
}

/** Spring's routes and injection, and the standard `@Inject`. `annotationsIn` reads one language's syntax. */
export function spring(annotationsIn: (root: SyntaxNode) => Annotation[]): Framework {
  return (root, b) => {
    if (!/org\.springframework\.|(javax|jakarta|google)\.inject\./.test(root.text)) return;
    const members = b.facts.declarations.map((declaration, id) => ({
      id,
      declaration,
      annotations: [] as Annotation[],
    }));
    for (const annotation of annotationsIn(root))
      members[b.declarationAt(annotation.target) ?? -1]?.annotations.push(annotation);
    const byScope = new Map<number | undefined, Member[]>(
      members.map(({ declaration }) => [declaration.body, []]),
    );
    for (const member of members) byScope.get(member.declaration.scope)?.push(member);
    for (const type of members.filter(({ declaration }) => declaration.role === 'type')) {
      const own = byScope.get(type.declaration.body)!;
      addInjection(type, own, b);
      // A Feign client's mappings describe another service's routes.
      if (!find(type, /^FeignClient$/)) addRoutes(root, type, own, b);
    }
    addFunctionalRoutes(b);
  };
}

function find({ annotations }: Member, name: RegExp): Annotation | undefined {
  return annotations.find((annotation) => name.test(annotation.name));
}

function addRoutes(root: SyntaxNode, type: Member, members: readonly Member[], b: FactsBuilder): void {
  const routers = new ControllerRouters(root, type.id, b);
  const shared = find(type, MAPPING);
  const prefixes = shared ? pathsOf(shared, b) : [];
  routers.prefixWith(prefixes);
  for (const method of members) {
    const mapping = find(method, MAPPING);
    if (!mapping) continue;
    const router = routers.routes(prefixes[0] ?? '');
    const { startLine, endLine } = method.declaration.symbol;
    const verbs = new Set([...verbsOf(shared), ...verbsOf(mapping)]);
    for (const verb of verbs.size ? verbs : ['ANY']) {
      for (const path of pathsOf(mapping, b))
        b.facts.routes.push({ verb, path, router, declaration: method.id, startLine, endLine });
    }
  }
  if (find(type, CONTROLLER)) routers.serve();
}

function pathsOf(mapping: Annotation, b: FactsBuilder): RoutePath[] {
  const given = mapping.arguments.filter(({ name }) => name === 'value' || name === 'path');
  return given.length ? given.map(({ value }) => b.expressionAt(value)) : [''];
}

function verbsOf(mapping: Annotation | undefined): string[] {
  if (!mapping) return [];
  if (mapping.name !== 'RequestMapping') return [mapping.name.replace('Mapping', '').toUpperCase()];
  return mapping.arguments
    .filter(({ name }) => name === 'method')
    .map(({ value }) => value.text.split('.').at(-1)!);
}

function addInjection(type: Member, members: readonly Member[], b: FactsBuilder): void {
  const constructors = members.filter(({ declaration }) => declaration.role === 'constructor');
  const injected = members.filter((member) => find(member, INJECTED));
  const isComponent = find(type, COMPONENT) || find(type, MAPPING);
  // A component's only constructor needs no annotation.
  if (isComponent && constructors.length === 1 && !injected.includes(constructors[0]!))
    injected.push(constructors[0]!);
  const inject = (target: Declaration, sources: readonly Member[]) => {
    const types = sources.flatMap(
      ({ declaration }) => declaration.parameters?.map(({ type }) => type) ?? [declaration.type],
    );
    if (types.length) target.injects = types.map((written) => dependencyOf(written, CONTAINERS, b));
  };
  inject(type.declaration, injected);
  for (const factory of members) if (find(factory, /^Bean$/)) inject(factory.declaration, [factory]);
}
