import { propertyOf } from '../jvm/accessors';
import { JAVA_CONVERSIONS } from '../jvm/java-library';
import { jvmLayout } from '../jvm/layout';
import { JVM_LIBRARY } from '../jvm/library';
import { spring } from '../jvm/spring';
import { isTestFile } from '../jvm/tests';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import type { SyntaxLanguage } from '../syntax/syntax-language';
import { javaAnnotations } from './annotations';
import { readCode } from './code';
import { declareMethod } from './declarations';

const PRIMITIVES = ['boolean', 'byte', 'short', 'char', 'int', 'long', 'float', 'double'];

export const java: SyntaxLanguage = {
  id: 'java',
  family: 'jvm',
  extensions: ['.java'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-java.wasm',
  extract,
  layout: jvmLayout,
  rules: {
    implicitThis: true,
    overloads: true,
    separateMethods: true,
    accessorName: propertyOf,
    rootType: 'Object',
    nullType: 'null',
    conversions: JAVA_CONVERSIONS,
    primitives: PRIMITIVES,
    finalTypes: [...Object.keys(JAVA_CONVERSIONS), 'String', 'Array', 'Class'],
  },
  library: JVM_LIBRARY,
  frameworks: [spring(javaAnnotations)],
};

function extract(root: SyntaxNode, b: FactsBuilder): void {
  const { facts } = b;
  facts.holdsTests = isTestFile(facts.path);
  for (const node of root.children) {
    if (node.type === 'package_declaration') {
      if (facts.path.endsWith('package-info.java')) facts.doc = docBefore(node);
      b.open({ kind: 'namespace', name: dottedName(node) });
    } else if (node.type === 'import_declaration') {
      const path = dottedName(node);
      b.import(node, node.child('asterisk') ? { path, wildcard: true } : { path, as: path.at(-1) });
    } else if (node.type === 'method_declaration') declareMethod(node, b);
    else if (node.type !== 'module_declaration') readCode(node, b);
  }
}

function dottedName(clause: SyntaxNode): string[] {
  const name = clause.child('scoped_identifier');
  return (name?.descendants('identifier') ?? clause.childrenOf('identifier')).map(({ text }) => text);
}
