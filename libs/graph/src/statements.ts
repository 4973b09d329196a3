import { readFileSync } from 'node:fs';
import path from 'node:path';
import { packageRoot } from '@seismo/common/package-root';

export interface Statement {
  text: string;
  params: Record<string, unknown>;
}

const templates = new Map<string, string>();

/**
 * The query in `cypher/NAME.cypher`. Users' values go in `params`. `{{slots}}` take only what Cypher
 * cannot take as a parameter, such as labels and bounds, and only from the schema or a checked integer.
 */
export function statement(
  name: string,
  params: Statement['params'] = {},
  slots: Record<string, string | number> = {},
): Statement {
  let template = templates.get(name);
  if (template === undefined) {
    template = readFileSync(path.join(packageRoot, 'cypher', `${name}.cypher`), 'utf8').replace(
      /^\/\/.*\n/gm,
      '',
    );
    templates.set(name, template);
  }
  return { text: template.replace(/\{\{(\w+)\}\}/g, (_, slot: string) => String(slots[slot])), params };
}

/** Each name put through a pattern, as a comma-separated list. */
export const listOf = (names: Iterable<string>, form: (name: string) => string): string =>
  [...names].map(form).join(', ');
