import { NODE_LABELS } from '../schema';
import type { Statement } from '../statements';

const LABELLED_NODE = new RegExp(`\\((\\w*):(${NODE_LABELS.join('|')})(?: \\{([^}]*)\\})?\\)`, 'g');
const BOUNDED_PATH = /\*(\d+\.\.\d+)(\].*\n)WHERE all\(n IN nodes\(\w+\) WHERE n\.scope IN \$scopes\)/g;

export const stringLiteral = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;

/**
 * Rewrites one of Seismo's own queries for LadybugDB. Graph nodes share one table with a `label` column, and
 * a path's scopes become a filter inside a shortest-path pattern, where parameters are not allowed.
 */
export function toLadybug({ text, params }: Statement): Statement {
  const rewritten = text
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
  return {
    text: rewritten,
    params: Object.fromEntries(Object.entries(params).filter(([name]) => used.has(name))),
  };
}
