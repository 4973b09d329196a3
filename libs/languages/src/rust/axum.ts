import type { ExprId } from '@seismo/facts/expression';
import type { RoutePath } from '@seismo/facts/routes';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import type { Framework } from '../syntax/syntax-language';

const VERB = /^(get|post|put|patch|delete|head|options|trace|connect|any)(_service)?$/;
/** The methods that take a router and give it back. */
const BUILDER =
  /^(route(_service|_layer|_with_tsr)?|nest(_service)?|merge|layer|with_state|fallback(_service)?|method_not_allowed_fallback|clone|into_make_service)$/;
/** Of those, the ones that only a router has, which matter in a file that never names Axum. */
const ROUTING = /\.\s*(route|nest)\s*\(/;

interface Link {
  name: string;
  call: SyntaxNode;
  receiver: SyntaxNode;
  args: readonly SyntaxNode[];
  line: number;
}

/** A chain of builder calls is one router, into which the router it starts from is merged. */
export const axum: Framework = (root, b) => {
  const { text } = root.source;
  if (!text.includes('axum') && !ROUTING.test(text)) return;
  const opensAxum = b.facts.imports.some(({ path, wildcard }) => wildcard && path[0] === 'axum');
  const requires = opensAxum ? undefined : ['axum'];
  const inChain = new Set<SyntaxNode>();
  for (const call of root.descendants('call_expression')) {
    if (inChain.has(call)) continue;
    const whole = chainOf(call, /./).links;
    for (const link of whole) inChain.add(link.call);
    // After one of Axum's own methods, any other is taken for an extension trait's that returns the router.
    const opening = whole.findIndex(({ name }) => BUILDER.test(name));
    if (opening < 0) continue;
    const links = whole.slice(opening);
    const start = links[0]!.receiver;
    // `app = app.route(…)` adds to the router that `app` already is.
    const isReassigned =
      call.parent?.type === 'assignment_expression' && call.parent.field('left')?.text === start.text;
    const router = b.expressionAt(isReassigned ? start : call);
    if (!isReassigned) b.facts.mounts.push({ parent: router, child: b.expressionAt(start), prefix: '' });
    for (const link of links) readLink(link, router, requires, b);
  }
};

function readLink(
  { name, call, args, line }: Link,
  router: ExprId,
  requires: string[] | undefined,
  b: FactsBuilder,
): void {
  const [first, second] = args;
  if (name === 'merge') b.facts.mounts.push({ parent: router, child: b.expressionAt(first), prefix: '' });
  if (!first || !second) return;
  const path = pathOf(first, b);
  if (name === 'nest' || name === 'nest_service')
    b.facts.mounts.push({ parent: router, child: b.expressionAt(second), prefix: path });
  if (!/^route(_service|_with_tsr)?$/.test(name)) return;
  for (const [verb, handler] of handlersOf(second, b)) {
    const target = handler && chainOf(handler, /^(layer|with_state|into_service)$/).start;
    const isInline = target?.type === 'closure_expression';
    b.facts.routes.push({
      verb,
      path,
      router,
      requires,
      handler: isInline ? undefined : b.expressionAt(target),
      declaration: isInline ? b.declarationAt(call.ancestor('function_item')) : undefined,
      startLine: line,
      endLine: call.endLine,
    });
  }
}

/** Under a prefix, Axum serves `/` at the prefix itself, with no slash after it. */
function pathOf(node: SyntaxNode, b: FactsBuilder): RoutePath {
  const literal = node.type.endsWith('string_literal')
    ? (node.child('string_content')?.text ?? '')
    : undefined;
  return literal === '/' ? '' : (literal ?? b.expressionAt(node));
}

/** `get(list).post(create)`. A method router that is made elsewhere answers verbs that we cannot see. */
function handlersOf(methods: SyntaxNode, b: FactsBuilder): [verb: string, handler: SyntaxNode | undefined][] {
  const { start, links } = chainOf(methods, /./);
  const callee = start.field('function');
  const written = (callee?.field('name') ?? callee)?.text ?? '';
  const opening = {
    name: b.facts.imports.find(({ as }) => as === written)?.path.at(-1) ?? written,
    args: start.field('arguments')?.children ?? [],
  };
  const found = [opening, ...links].flatMap(({ name, args }): [string, SyntaxNode | undefined][] => {
    if (name === 'merge' && args[0]) return handlersOf(args[0], b);
    const filtered = name === 'on' ? args[0]?.text.match(/\b[A-Z]{3,}\b/g) : undefined;
    const verbs = filtered ?? VERB.exec(name)?.slice(1, 2) ?? [];
    return verbs.map((verb) => [verb.toUpperCase(), args.at(-1)]);
  });
  return found.length > 0 ? found : [['ANY', start]];
}

/** The calls of matching methods that end at `node`, first to last, and what the first is called on. */
function chainOf(node: SyntaxNode, method: RegExp): { start: SyntaxNode; links: Link[] } {
  const links: Link[] = [];
  let start = node;
  while (start.type === 'call_expression') {
    const callee = start.field('function');
    const access = callee?.type === 'generic_function' ? callee.field('function') : callee;
    const [receiver, name] = [access?.field('value'), access?.field('field')];
    if (!receiver || !name || !method.test(name.text)) break;
    links.push({
      name: name.text,
      call: start,
      receiver,
      args: start.field('arguments')?.children ?? [],
      line: name.line,
    });
    start = receiver;
  }
  return { start, links: links.reverse() };
}
