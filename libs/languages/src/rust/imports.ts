import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import type { Item } from './attributes';
import { EXTERN_CRATE, MACRO_CRATES, MACRO_MODULES, MODULE_FILE, MODULE_PATH } from './notes';

export const withoutRawPrefix = (name: string): string => name.replace(/^r#/, '');

/** The names of a path. One that starts with `::` has an empty first name. */
export function segmentsOf(node: SyntaxNode | undefined): string[] {
  return node ? node.text.split('::').map((name) => withoutRawPrefix(name.trim())) : [];
}

/** Even a private `use` is exported, since child modules reach it through `super`. */
export function readUse(node: SyntaxNode, b: FactsBuilder, prefix: readonly string[] = []): void {
  const bind = (names: string[], binding: { as?: string; wildcard?: true }): void => {
    const [from, path] = names[0] === '' ? [EXTERN_CRATE, names.slice(1)] : [undefined, names];
    b.import(node, { from, path, ...binding, exported: true });
  };
  const pathTo = (last: SyntaxNode | undefined): string[] =>
    last?.text === 'self' && prefix.length > 0 ? [...prefix] : [...prefix, ...segmentsOf(last)];

  if (node.type === 'use_list' || node.type === 'scoped_use_list') {
    const inner = [...prefix, ...segmentsOf(node.field('path'))];
    for (const child of (node.field('list') ?? node).children) readUse(child, b, inner);
  } else if (node.type === 'use_wildcard') bind(pathTo(node.children[0]), { wildcard: true });
  else if (node.type === 'use_as_clause') bind(pathTo(node.field('path')), { as: node.field('alias')?.text });
  else bind(pathTo(node), { as: pathTo(node).at(-1) });
}

/** `mod a;`. Each `#[cfg_attr(…, path = "…")]` gives one more file that it may stand for. */
export function readModuleFile(item: Item, name: string, b: FactsBuilder): void {
  const pathsIn = (attribute: string) =>
    item.attributesNamed(attribute).flatMap(({ text }) => /\bpath\s*=\s*"([^"]*)"/.exec(text)?.[1] ?? []);
  if (item.attribute('macro_use')) b.note(MACRO_MODULES, name);
  const fixed = pathsIn('path');
  for (const path of [...fixed, ...pathsIn('cfg_attr')]) {
    b.import(item.node, { from: MODULE_PATH, path: [path], as: name, exported: true });
  }
  if (fixed.length === 0) b.import(item.node, { from: MODULE_FILE, path: [name], as: name, exported: true });
}

export function readExternCrate(item: Item, b: FactsBuilder): void {
  const name = item.node.field('name')?.text ?? '';
  b.import(item.node, {
    from: EXTERN_CRATE,
    path: [name],
    as: item.node.field('alias')?.text ?? name,
    exported: true,
  });
  if (item.attribute('macro_use')) b.note(MACRO_CRATES, name);
}
