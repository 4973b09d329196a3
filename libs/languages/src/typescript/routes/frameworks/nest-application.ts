import { SyntaxKind, type CallExpression } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { joinPaths } from '@seismo/facts/route-names';
import type { Asking } from '../../compiler/asking';
import type { Mount } from '../facts';
import type { RouteFile } from '../route-file';
import type { Located } from '../tracer';

interface Settings {
  prefix: string;
  excluded: { path: string; verb?: string }[];
  versioning?: { prefix: string; defaults?: string[] };
}

/** What `setGlobalPrefix` and `enableVersioning` make of the paths of the application that this call creates. */
export function* applicationPaths(creation: CallExpression, file: RouteFile): Asking<Mount['finish']> {
  const { trace } = file;
  const settings: Settings = { prefix: '', excluded: [] };
  for (const { expression: callee, arguments: args } of file.find(ts.isCallExpression)) {
    if (
      !ts.isPropertyAccessExpression(callee) ||
      !/^(?:setGlobalPrefix|enableVersioning)$/.test(callee.name.text)
    )
      continue;
    const receiver = yield* trace.origin(file.at(callee.expression));
    if (
      file.routerAt(receiver) !== file.routerAt(file.at(creation)) &&
      !ts.isParameterDeclaration(receiver.node)
    )
      continue;
    const [first, second] = [file.at(args[0]), file.at(args[1])];
    if (callee.name.text === 'enableVersioning') {
      const type = yield* trace.property(first, 'type');
      if (type && !type.external?.endsWith('.URI')) continue;
      const own = yield* trace.property(first, 'prefix');
      const [prefix = 'v'] = own?.node.kind === SyntaxKind.FalseKeyword ? [''] : yield* trace.texts(own);
      settings.versioning = {
        prefix,
        defaults: yield* versionsOf(yield* trace.property(first, 'defaultVersion'), file),
      };
    } else if (first) {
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
