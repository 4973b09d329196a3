import type { SymbolKind } from '@seismo/facts/analysis';
import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { Base, Parameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { hasModifier, readAnnotations } from './annotations';
import { readAll, readCall, readCode } from './expressions';
import { classParameters, describe } from './header';
import {
  declareConstructor,
  declareFunction,
  declareParameters,
  declareProperty,
  heldType,
  withParameters,
} from './members';
import { initializerOf } from './statements';
import { nameOf, readTypeIn, readTypeParameters } from './types';

/** `accessible` are the plain parameters of the enclosing class's primary constructor. */
export function readDeclaration(
  node: SyntaxNode,
  b: FactsBuilder,
  accessible: readonly Parameter[] = [],
): void {
  switch (node.type) {
    case 'class_declaration':
    case 'object_declaration':
    case 'companion_object':
      return declareClass(node, b);
    case 'function_declaration':
      return declareFunction(node, b);
    case 'secondary_constructor':
      return declareConstructor(node, b);
    case 'property_declaration':
      return declareProperty(node, accessible, b);
    case 'enum_entry':
      return declareEnumEntry(node, b);
    case 'type_alias':
      return declareAlias(node, b);
    case 'ERROR':
      return node.children.forEach((child) => readDeclaration(child, b, accessible));
    default:
      withParameters(accessible, b, () => readCode(node, b));
  }
}

export function declareAnonymousObject(node: SyntaxNode, b: FactsBuilder): ExprId {
  const bases = readBases(node, b);
  readBaseArguments(node, b);
  return declareAnonymous(node.child('class_body') ?? node, bases, b);
}

function declareAnonymous(body: SyntaxNode, bases: Base[], b: FactsBuilder): ExprId {
  return b.anonymousClass(body, bases, () => body.children.forEach((member) => readDeclaration(member, b)));
}

function declareClass(node: SyntaxNode, b: FactsBuilder): void {
  const body = node.child('class_body') ?? node.child('enum_class_body');
  const [name, kind] = [className(node), kindOf(node)];
  b.declare(node, { name, kind, role: 'type', ...describe(node, body) }, (type, scope) => {
    if (node.type !== 'class_declaration') type.singleton = true;
    scope.typeParameters = readTypeParameters(node, b);
    scope.bases = readBases(node, b);
    // A companion's members are reached through the class's name, and by bare name inside it.
    const companion = body?.child('companion_object');
    if (companion) scope.bases.push({ type: b.name(className(companion), 'type'), relation: 'embedded' });
    if (kind === 'enum') {
      scope.bases.push({ type: b.builtin('Enum', b.name(name, 'type')) });
    }
    // Java's name for an object.
    if (node.type === 'object_declaration')
      b.declare(node, { name: 'INSTANCE', kind: 'constant', hidden: true, type: b.self('selfType') });
    readAnnotations(node, b);
    const accessible = declarePrimaryConstructor(node, b);
    for (const member of body?.children ?? []) readDeclaration(member, b, accessible);
  });
}

/** Returns the parameters that are no properties. */
function declarePrimaryConstructor(node: SyntaxNode, b: FactsBuilder): Parameter[] {
  const primary = node.child('primary_constructor');
  if (!primary) return (readBaseArguments(node, b), []);
  const written = classParameters(node);
  const parameters = written.map((parameter): Parameter => ({
    name: nameOf(parameter.child('identifier')),
    type: isProperty(parameter) ? declareParameterProperty(parameter, b) : readTypeIn(parameter, b),
    optional: parameter.hasToken('=') || undefined,
    variadic: hasModifier(parameter, 'vararg') || undefined,
  }));
  b.declare(
    primary,
    { name: className(node), kind: 'method', role: 'constructor', hidden: true, parameters: [] },
    () => {
      readAnnotations(primary, b);
      declareParameters(parameters, b);
      readAll(
        written.flatMap((parameter) => initializerOf(parameter) ?? []),
        b,
      );
      readBaseArguments(node, b);
    },
  );
  if (hasModifier(node, 'data')) declareDataMethods(node, parameters, b);
  return parameters.filter((_, index) => !isProperty(written[index]!));
}

function declareParameterProperty(node: SyntaxNode, b: FactsBuilder): ExprId | undefined {
  const name = nameOf(node.child('identifier'));
  let type: ExprId | undefined;
  b.declare(
    node,
    { name, kind: 'property', role: 'getter', ...describe(node, initializerOf(node)) },
    (property) => {
      readAnnotations(node, b);
      type = readTypeIn(node, b);
      property.type = heldType({ name, type, variadic: hasModifier(node, 'vararg') || undefined }, b);
    },
  );
  return type;
}

function declareDataMethods(node: SyntaxNode, properties: Parameter[], b: FactsBuilder): void {
  const generate = (name: string, type: ExprId | undefined, parameters: Parameter[]) =>
    b.declare(node, { name, kind: 'method', hidden: true, type, parameters });
  generate(
    'copy',
    b.self('selfType'),
    properties.map((property) => ({ ...property, optional: true })),
  );
  properties.forEach(({ type }, index) => generate(`component${index + 1}`, type, []));
}

function declareEnumEntry(node: SyntaxNode, b: FactsBuilder): void {
  const name = nameOf(node.child('identifier'));
  const enumName = className(node.parent!.parent!);
  b.declare(
    node,
    { name, kind: 'constant', static: true, signature: name, doc: docBefore(node) },
    (entry) => {
      const type = (entry.type = b.name(enumName, 'type'));
      readAnnotations(node, b);
      const [values, body] = [node.child('value_arguments'), node.child('class_body')];
      if (values) readCall(type, values.children, b, true);
      if (body) declareAnonymous(body, [{ type }], b);
    },
  );
}

function declareAlias(node: SyntaxNode, b: FactsBuilder): void {
  const name = nameOf(node.child('identifier'));
  b.declare(node, { name, kind: 'type', role: 'alias', ...describe(node, undefined) }, (alias, scope) => {
    scope.typeParameters = readTypeParameters(node, b);
    alias.type = readTypeIn(node, b);
  });
}

function supertypes(node: SyntaxNode): SyntaxNode[] {
  return (node.child('delegation_specifiers')?.children ?? []).map(
    (specifier) =>
      specifier.child('constructor_invocation') ?? specifier.child('explicit_delegation') ?? specifier,
  );
}

function readBases(node: SyntaxNode, b: FactsBuilder): Base[] {
  return supertypes(node).map((supertype) => ({ type: readTypeIn(supertype, b) ?? UNKNOWN }));
}

function readBaseArguments(node: SyntaxNode, b: FactsBuilder): void {
  for (const supertype of supertypes(node)) {
    const values = supertype.child('value_arguments');
    if (values) readCall(readTypeIn(supertype, b) ?? UNKNOWN, values.children, b, true);
    else if (supertype.type === 'explicit_delegation') readCode(supertype.children[1], b);
  }
}

function className(node: SyntaxNode): string {
  return nameOf(node.field('name')) || 'Companion';
}

function kindOf(node: SyntaxNode): SymbolKind {
  if (node.hasToken('interface')) return 'interface';
  if (hasModifier(node, 'annotation')) return 'decorator';
  return hasModifier(node, 'enum') ? 'enum' : 'class';
}

function isProperty(parameter: SyntaxNode): boolean {
  return parameter.hasToken('val') || parameter.hasToken('var');
}
