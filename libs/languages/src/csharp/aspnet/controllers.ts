import type { RoutePath } from '@seismo/facts/routes';
import type { FactsBuilder } from '../../syntax/builder';
import { ControllerRouters } from '../../syntax/controllers';
import type { SyntaxNode } from '../../syntax/node';
import { attributeName, attributesOf, hasModifier } from '../attributes';
import { unquoted } from '../expressions';
import { simpleName } from '../types';

const VERB_ATTRIBUTE = /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/;
const FRAMEWORK_BASE = /^Controller(Base)?$/;

interface Endpoint {
  verb: string;
  template?: SyntaxNode | undefined;
}

/** Attribute routes, and conventional ones for actions that have no template anywhere. */
export function addControllerRoutes(root: SyntaxNode, b: FactsBuilder): void {
  for (const node of root.descendants('class_declaration')) {
    const id = b.declarationAt(node);
    if (id === undefined || !isController(node)) continue;
    const [templated, bare] = ['templated', 'bare'].map(
      (channel) => new ControllerRouters(node, id, b, channel),
    ) as [ControllerRouters, ControllerRouters];
    const prefixes = named(node, /^Route$/)
      .flatMap((route) => templateOf(route) ?? [])
      .map((template) => pathOf(template, b));
    templated.prefixWith(prefixes);
    if (prefixes.length) bare.prefixWith(prefixes);
    else if (FRAMEWORK_BASE.test(baseName(node))) bare.prefixWith([''], conventionalRouter(b));

    const controller = {
      '[controller]': simpleName(node).replace(/Controller$/, ''),
      '[area]': textOf(node, 'Area') ?? '{area}',
    };
    for (const action of node.field('body')?.childrenOf('method_declaration').filter(isAction) ?? []) {
      const name = textOf(action, 'ActionName') ?? simpleName(action).replace(/Async$/, '');
      for (const { verb, template } of endpointsOf(action)) {
        const isAbsolute = template && /^[@$]*"~?\//.test(template.text);
        b.facts.routes.push({
          verb,
          path: template ? pathOf(template, b) : '',
          router: isAbsolute ? undefined : (template ? templated : bare).routes('/{?}'),
          declaration: b.declarationAt(action),
          substitutions: { ...controller, '[action]': name, '[[': '[', ']]': ']' },
          startLine: action.line,
          endLine: action.endLine,
        });
      }
    }
    if (!hasModifier(node, 'abstract')) for (const routers of [templated, bare]) routers.serve(controller);
  }
}

/** The patterns of `MapControllerRoute` are mounted on the global namespace, which every file can name. */
export function conventionalRouter(b: FactsBuilder): number {
  const router = b.add({ kind: 'root' });
  b.facts.routers.push({ router, prefix: '/{?}/[controller]/[action]' });
  return router;
}

function isController(node: SyntaxNode): boolean {
  if (named(node, /^NonController$/).length) return false;
  if (named(node, /^(Api)?Controller$/).length || FRAMEWORK_BASE.test(baseName(node))) return true;
  // The name alone is common outside the web, so it takes a base that is named like a controller, or a route.
  const methods = node.field('body')?.childrenOf('method_declaration') ?? [];
  const isRouted = [node, ...methods].some(
    (each) => named(each, VERB_ATTRIBUTE).length || named(each, /^Route$/).length,
  );
  if (isRouted) return !!baseName(node) || simpleName(node).endsWith('Controller');
  return (
    simpleName(node).endsWith('Controller') &&
    /Controller/.test(baseName(node)) &&
    /Microsoft\.AspNetCore|ActionResult/.test(node.source.text)
  );
}

function isAction(method: SyntaxNode): boolean {
  const isHook =
    (hasModifier(method, 'override') || simpleName(method) === 'Dispose') && !attributesOf(method).length;
  return (
    hasModifier(method, 'public') &&
    !hasModifier(method, 'static') &&
    !isHook &&
    !named(method, /^NonAction$/).length
  );
}

/** A verb attribute with a template is a route. One without limits the `[Route]`s beside it, or else stands alone. */
function endpointsOf(action: SyntaxNode): Endpoint[] {
  const verbs = named(action, VERB_ATTRIBUTE).map((attribute) => ({
    verb: attributeName(attribute).slice(4).toUpperCase(),
    template: templateOf(attribute),
  }));
  const accepted = named(action, /^AcceptVerbs$/)
    .flatMap(positionalArguments)
    .map((verb) => ({ verb: unquoted(verb).toUpperCase() }));
  const limits: Endpoint[] = [...verbs.filter(({ template }) => !template), ...accepted];
  const own = verbs.filter(({ template }) => template);
  const routes = named(action, /^Route$/).map(templateOf);
  if (!routes.length) return own.length || limits.length ? [...own, ...limits] : [{ verb: 'ANY' }];
  return [
    ...own,
    ...routes.flatMap((template) =>
      (limits.length ? limits : [{ verb: 'ANY' }]).map(({ verb }) => ({ verb, template })),
    ),
  ];
}

function pathOf(template: SyntaxNode, b: FactsBuilder): RoutePath {
  return template.type.endsWith('string_literal')
    ? unquoted(template).replace(/^~/, '')
    : b.expressionAt(template);
}

function named(declaration: SyntaxNode, name: RegExp): SyntaxNode[] {
  return attributesOf(declaration).filter((attribute) => name.test(attributeName(attribute)));
}

function positionalArguments(attribute: SyntaxNode): SyntaxNode[] {
  const written = attribute.child('attribute_argument_list')?.children ?? [];
  return written.filter((argument) => !argument.hasToken('=')).map(({ children }) => children.at(-1)!);
}

function templateOf(attribute: SyntaxNode): SyntaxNode | undefined {
  return positionalArguments(attribute)[0];
}

function textOf(declaration: SyntaxNode, attribute: string): string | undefined {
  const [value] = named(declaration, new RegExp(`^${attribute}$`)).flatMap(positionalArguments);
  if (!value || value.type === 'string_literal') return value && unquoted(value);
  return /^nameof\((?:\w+\.)*(\w+)\)$/.exec(value.text)?.[1] ?? '{?}';
}

function baseName(node: SyntaxNode): string {
  const base = node.child('base_list')?.children[0];
  return simpleName(base?.field('type') ?? base);
}
