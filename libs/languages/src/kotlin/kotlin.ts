import { accessorOf } from '../jvm/accessors';
import { jvmLayout } from '../jvm/layout';
import { JVM_LIBRARY } from '../jvm/library';
import { spring } from '../jvm/spring';
import { isTestFile } from '../jvm/tests';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import type { SyntaxLanguage } from '../syntax/syntax-language';
import { isDetachedAnnotation, kotlinAnnotations } from './annotations';
import { readDeclaration } from './classes';
import { disguise } from './disguise';
import { nameOf } from './types';

export const kotlin: SyntaxLanguage = {
  id: 'kotlin',
  family: 'jvm',
  extensions: ['.kt', '.kts'],
  grammar: '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm',
  disguise,
  extract,
  layout: jvmLayout,
  rules: {
    implicitThis: true,
    overloads: true,
    separateMethods: true,
    callOperator: 'invoke',
    accessorName: accessorOf,
    rootType: 'Any',
    nullType: 'null',
    conversions: {
      Int: ['int', 'Integer', 'Long', 'long', 'Short', 'Byte', 'Number'],
      Long: ['long'],
      Boolean: ['boolean'],
      Double: ['double'],
      Char: ['char'],
    },
  },
  library: JVM_LIBRARY,
  frameworks: [spring(kotlinAnnotations)],
};

function extract(root: SyntaxNode, b: FactsBuilder): void {
  b.facts.holdsTests = isTestFile(b.facts.path);
  // A script's declarations are its own.
  if (b.facts.path.endsWith('.kts')) b.open({ kind: 'block' });
  for (const node of root.children) {
    const path = node.child('qualified_identifier')?.children.map(nameOf) ?? [];
    if (node.type === 'package_header') {
      if (!b.scope) b.open({ kind: 'namespace', name: path });
    } else if (node.type === 'import') {
      const as = nameOf(node.child('identifier')) || path.at(-1);
      b.import(node, node.hasToken('*') ? { path, wildcard: true } : { path, as });
    } else if (node.type !== 'file_annotation' && !isDetachedAnnotation(node)) readDeclaration(node, b);
  }
  declareFacade(root, b);
}

/** Java reaches the top-level functions of `util.kt` through a class `UtilKt`, or the one `@file:JvmName` gives. */
function declareFacade(root: SyntaxNode, b: FactsBuilder): void {
  const file = /(\w+)\.kt$/.exec(b.facts.path)?.[1];
  if (!file) return;
  const annotations = root.childrenOf('file_annotation').map(({ text }) => text);
  const name =
    /JvmName\("(\w+)"/.exec(annotations.join())?.[1] ?? `${file.charAt(0).toUpperCase()}${file.slice(1)}Kt`;
  b.declare(root, {
    name,
    kind: 'constant',
    hidden: true,
    values: [b.add({ kind: 'module', scope: b.scope, up: 0 })],
  });
}
