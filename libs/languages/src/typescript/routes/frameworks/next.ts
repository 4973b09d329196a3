import { posix } from 'node:path';
import type { Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { DECLARATION_FILE, type Project } from '../../project';
import type { Script } from '../../script';
import { defaultExportOf, nameNode, nodeIndex, plainName } from '../../syntax';
import type { Framework } from '../framework';
import type { RouteFile } from '../route-file';

const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const ROUTER_FOLDER = /(?<=^|\/)(?:src\/)?(app|pages)\//g;

export const next: Framework = {
  packages: ['next'],
  readsLayout: true,
  concerns: (script, _isUsed, project) => placeOf(script, project) !== undefined,
  *read(file) {
    const { path, verb } = placeOf(file.script, file.project)!;
    const exports: [string, Node | undefined][] = verb
      ? [[verb, defaultExportOf(file.source)]]
      : verbExports(file);
    for (const [name, node] of exports) {
      if (!node) continue;
      const named = file.at(ts.isExportSpecifier(node) ? node.name : node);
      const handler = (yield* file.handlerOf(named)) ?? (yield* file.symbolOf(named));
      file.facts.routes.push({ verb: name, path, handler, ...file.linesOf(node) });
    }
  },
};

/** The path that a file serves. With no `verb`, it exports a handler under the name of each. */
function placeOf(script: Script, project: Project): { path: string; verb?: string } | undefined {
  if (DECLARATION_FILE.test(script.path)) return undefined;
  const folders = [...script.path.matchAll(ROUTER_FOLDER)];
  const importsNext =
    folders.length > 0 && [...script.specifiers.keys()].some((name) => /^next(?:\/|$)/.test(name));
  const found =
    folders.find(({ index }) => isApplication(posix.dirname(`${script.path.slice(0, index)}app`), project)) ??
    (importsNext && !project.imports.layout.hasPackages ? folders[0] : undefined);
  if (!found) return undefined;

  const segments = script.path
    .slice(found.index + found[0].length)
    .replace(/\.\w+$/, '')
    .split('/');
  if (found[1] === 'pages') {
    if (/^_(?:app|document|error)$/.test(segments.join('/'))) return undefined;
    const path = `/${segments.join('/')}`.replace(/\/index$/, '');
    return { path, verb: segments[0] === 'api' ? 'ANY' : 'GET' };
  }
  const name = segments.pop();
  // A private folder is not served, and a slot or an intercepting folder renders within another page.
  if ((name !== 'route' && name !== 'page') || segments.some((segment) => /^(?:_|@|\(\.)/.test(segment)))
    return undefined;
  const path = `/${segments.filter((segment) => !segment.startsWith('(')).join('/')}`;
  return { path, verb: name === 'page' ? 'GET' : undefined };
}

const isApplication = (folder: string, { scripts, imports }: Project): boolean =>
  imports.layout.dependsOn(folder, 'next') ||
  ['js', 'mjs', 'ts'].some((ending) => scripts.has(posix.join(folder, `next.config.${ending}`)));

function verbExports(file: RouteFile): [string, Node][] {
  const isExported = (node: Node): node is Node => {
    const symbol = file.script.table.byNode.get(nodeIndex(node))?.symbol;
    return ts.isExportSpecifier(node) || Boolean(symbol?.exported && !symbol.parent);
  };
  const named = file.find(isExported).map((node): [string, Node] => [plainName(nameNode(node)) ?? '', node]);
  return [...new Map(named.filter(([name]) => VERB.test(name)))];
}
