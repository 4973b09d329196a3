import { NODE_LABELS } from '../schema';
import type { Statement } from '../statements';

const LABELLED_NODE = new RegExp(`\\((\\w*):(${NODE_LABELS.join('|')})(?: \\{([^}]*)\\})?\\)`, 'g');
const BOUNDED_PATH = /\*(\d+\.\.\d+)(\].*\n)WHERE all\(n IN nodes\(\w+\) WHERE n\.scope IN \$scopes\)/g;

export const stringLiteral = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

const FOR_EACH = 'UNWIND $each AS one\n';

/**
 * Rewrites one of Seismo's own queries for LadybugDB. Graph nodes share one table with a `label` column, and
 * a path's scopes become a filter inside a shortest-path pattern, where parameters are not allowed.
 * A query that starts from each of several nodes becomes one query for each, since only then does the engine
 * follow their edges rather than join whole tables. Its ORDER BY and LIMIT then apply to each.
 */
export function toLadybug({ text, params }: Statement): Statement[] {
  const isForEach = text.startsWith(FOR_EACH);
  const rewritten = (isForEach ? text.slice(FOR_EACH.length).replace(/\bone\./g, '$') : text)
    .replace(LABELLED_NODE, (_, variable: string, label: string, properties?: string) =>
      properties
        ? `(${variable}:Node {${properties}, label: '${label}'})`
        : `(${variable}:Node {label: '${label}'})`,
    )
    .replace(BOUNDED_PATH, (_, bounds: string, rest: string) => {
      const scopes = (params.scopes as string[]).map(stringLiteral).join(', ');
      return `* SHORTEST ${bounds} (r, n | WHERE n.scope IN [${scopes}])${rest}WHERE true`;
    });
  // LadybugDB refuses a parameter that the query does not use.
  const used = new Set([...rewritten.matchAll(/\$(\w+)/g)].map(([, name]) => name));
  return (isForEach ? (params.each as object[]) : [{}]).map((one) => ({
    text: rewritten,
    params: Object.fromEntries(Object.entries({ ...params, ...one }).filter(([name]) => used.has(name))),
  }));
}
