import type { Route, RoutePath } from '@seismo/facts/routes';
import type { FactsBuilder } from '../../syntax/builder';
import type { SyntaxNode } from '../../syntax/node';
import { lastName, stringsIn, stringValue } from '../strings';

export const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];

/** A class-based view answers each verb with the method of that name. */
export const VIEW_METHODS = Object.fromEntries(VERBS.map((verb) => [verb.toUpperCase(), verb]));

/** A call as framework plugins read it. */
export class Call {
  readonly name: string;

  constructor(
    readonly node: SyntaxNode,
    private readonly b: FactsBuilder,
  ) {
    this.name = lastName(node.field('function'));
  }

  get receiver(): number {
    return this.b.expressionAt(this.node.field('function')?.field('object'));
  }

  get lines(): Pick<Route, 'startLine' | 'endLine'> {
    return { startLine: this.node.line, endLine: this.node.endLine };
  }

  /** By keyword, or else by position. */
  argument(keyword: string, position = -1): SyntaxNode | undefined {
    const args = this.node.field('arguments')?.children ?? [];
    const named = args.find((arg) => arg.type === 'keyword_argument' && arg.field('name')?.text === keyword);
    return (
      named?.field('value') ?? (args[position]?.type === 'keyword_argument' ? undefined : args[position])
    );
  }

  path(keyword: string, position = -1): RoutePath | undefined {
    const node = this.argument(keyword, position);
    return node && (stringValue(node) ?? this.b.expressionAt(node));
  }

  /** The verbs that `methods=` lists. */
  verbs(fallback: string): string[] {
    const listed = stringsIn(this.argument('methods')).map((verb) => verb.toUpperCase());
    return listed.length ? listed : [fallback];
  }

  /** The function that this call decorates. */
  get decorated(): number | undefined {
    const { parent } = this.node;
    return parent?.type === 'decorator' ? this.b.declarationAt(parent.parent) : undefined;
  }

  /** The handler that an argument names. `View.as_view()` names the class. */
  handler(keyword: string, position: number): Pick<Route, 'handler' | 'methods'> {
    const node = this.argument(keyword, position);
    const callees = node ? [node, ...node.descendants('call')].map((call) => call.field('function')) : [];
    const view = callees.find((callee) => lastName(callee) === 'as_view');
    return view
      ? { handler: this.b.expressionAt(view.field('object')), methods: VIEW_METHODS }
      : { handler: this.b.expressionAt(node) };
  }
}

const callsByFile = new WeakMap<SyntaxNode, Call[]>();

export function callsIn(root: SyntaxNode, b: FactsBuilder): Call[] {
  let calls = callsByFile.get(root);
  if (!calls) callsByFile.set(root, (calls = root.descendants('call').map((node) => new Call(node, b))));
  return calls;
}
