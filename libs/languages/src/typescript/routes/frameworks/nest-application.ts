import { SyntaxKind, type CallExpression, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { joinPaths } from '@seismo/facts/route-names';
import type { Asking } from '../../compiler/asking';
import { dottedName } from '../../syntax';
import type { Mount } from '../facts';
import type { RouteFile } from '../route-file';
import { beside, type Located } from '../tracer';

interface Settings {
  prefix: string;
  excluded: { path: string; verb?: string }[];
  versioning?: { prefix: string; defaults?: string[] };
}

interface MethodCall {
  method: string;
  args: Located[];
}

/**
 * What `setGlobalPrefix` and `enableVersioning` make of the paths of the application that this call creates.
 * Nothing for one that is closed without ever listening, as when it is made only to read its settings.
 */
export function* applicationPaths(creation: CallExpression, file: RouteFile): Asking<Mount['finish']> {
  const { trace } = file;
  const calls = yield* callsOn(file.at(creation), file.at(file.source), file, 0);
  const methods = new Set(calls.map(({ method }) => method));
  if (methods.has('close') && !methods.has('listen') && !methods.has('init')) return undefined;

  const settings: Settings = { prefix: '', excluded: [] };
  for (const { method, args } of calls) {
    const [first, second] = args;
    if (method === 'enableVersioning') {
      const type = yield* trace.property(first, 'type');
      if (type && !type.external?.endsWith('.URI')) continue;
      const own = yield* trace.property(first, 'prefix');
      const [prefix = 'v'] = own?.node.kind === SyntaxKind.FalseKeyword ? [''] : yield* trace.texts(own);
      settings.versioning = {
        prefix,
        defaults: yield* versionsOf(yield* trace.property(first, 'defaultVersion'), file),
      };
    } else if (method === 'setGlobalPrefix' && first) {
      settings.prefix = yield* trace.text(first);
      for (const entry of yield* trace.elements(yield* trace.property(second, 'exclude'))) {
        const path = joinPaths('', yield* trace.text((yield* trace.property(entry, 'path')) ?? entry));
        settings.excluded.push({
          path,
          verb: (yield* trace.property(entry, 'method'))?.external?.split('.').at(-1),
        });
      }
    }
  }
  return finishWith(settings);
}

/** The methods called on a value within some code, and in the functions that it is passed to. */
function* callsOn(value: Located, code: Located, file: RouteFile, depth: number): Asking<MethodCall[]> {
  function* isValue(node: Node): Asking<boolean> {
    return (
      Boolean(dottedName(node)) &&
      file.routerAt(yield* file.trace.origin(beside(code, node))) === file.routerAt(value)
    );
  }
  const calls: MethodCall[] = [];
  for (const { expression: callee, arguments: given } of file.find(ts.isCallExpression, code.node)) {
    const args = [...given].map((argument) => beside(code, argument));
    if (ts.isPropertyAccessExpression(callee) && (yield* isValue(callee.expression)))
      calls.push({ method: callee.name.text, args });
    for (const [position, { node }] of args.entries()) {
      const target = depth < 2 && (yield* isValue(node)) && (yield* file.trace.origin(beside(code, callee)));
      const parameter =
        target && ts.isFunctionLikeDeclaration(target.node) && target.node.parameters.at(position);
      if (parameter) calls.push(...(yield* callsOn(beside(target, parameter), target, file, depth + 1)));
    }
  }
  return calls;
}

/** `VERSION_NEUTRAL` is the empty version. */
export function* versionsOf(given: Located | undefined, { trace }: RouteFile): Asking<string[] | undefined> {
  if (!given) return undefined;
  const versions = [];
  for (const item of yield* trace.elements(given)) {
    versions.push(item.external?.endsWith('.VERSION_NEUTRAL') ? '' : yield* trace.text(item));
  }
  return versions;
}

function finishWith({ prefix, excluded, versioning }: Settings): Mount['finish'] {
  return (path, { verb, versions }) => {
    const isExcluded = excluded.some((rule) => {
      const [start = '', wildcard] = rule.path.split(/\(\.\*\)|\{?\/?\*/);
      const matches = wildcard === undefined ? (start || '/') === (path || '/') : path.startsWith(start);
      return matches && [undefined, 'ALL', verb].includes(rule.verb);
    });
    return ((versioning && (versions ?? versioning.defaults)) ?? ['']).map((version) =>
      [isExcluded ? '' : prefix, version && versioning?.prefix + version, path].reduce(joinPaths, ''),
    );
  };
}
