import { UNKNOWN, type ScopeId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { hasModifier, readAttributes } from './attributes';
import { readCall, readCode } from './expressions';
import { describe, docOf, enclosingType, parameterNodes, TYPE_KINDS } from './header';
import {
  declareFields,
  declareFunction,
  declareParameters,
  declareProperty,
  readParameters,
} from './members';

import { dottedName, readType, readTypeParameters, simpleName } from './types';

/** Reads the children of a file, a namespace or a type. */
export function readDeclarations(container: SyntaxNode | undefined, b: FactsBuilder): void {
  let program: ScopeId | undefined;
  for (const node of container?.children ?? []) {
    // Top-level statements share one scope, which no other file sees.
    if (node.type !== 'global_statement') readDeclaration(node, b);
    else b.within(program ?? { kind: 'block' }, () => ((program = b.scope), readCode(node, b)));
  }
}

function readDeclaration(node: SyntaxNode, b: FactsBuilder): void {
  switch (node.type) {
    case 'using_directive':
      return readUsing(node, b);
    case 'file_scoped_namespace_declaration':
      return void b.open({ kind: 'namespace', name: dottedName(node.field('name')) });
    case 'namespace_declaration':
      return b.within({ kind: 'namespace', name: dottedName(node.field('name')) }, () =>
        readDeclarations(node.field('body'), b),
      );
    case 'method_declaration':
    case 'constructor_declaration':
    case 'destructor_declaration':
    case 'indexer_declaration':
    case 'operator_declaration':
    case 'conversion_operator_declaration':
      return void declareFunction(node, b);
    case 'property_declaration':
    case 'event_declaration':
      return declareProperty(node, b);
    case 'field_declaration':
    case 'event_field_declaration':
      return declareFields(node, b);
    case 'enum_member_declaration':
      return declareEnumMember(node, b);
    case 'delegate_declaration':
      return declareDelegate(node, b);
    case 'ERROR':
      return readDeclarations(node, b);
    case 'extension_declaration':
      return readExtensionBlock(node, b);
    default:
      if (TYPE_KINDS.has(node.type)) declareType(node, b);
      else readCode(node, b);
  }
}

function readUsing(node: SyntaxNode, b: FactsBuilder): void {
  const [alias, target] = [node.field('name')?.text, node.children.at(-1)];
  const path = dottedName(target);
  if (node.hasToken('global')) b.note('globalUsings', alias ? `${alias}=${path.join('.')}` : path.join('.'));
  b.import(node, alias ? { path, as: alias } : { path, wildcard: true });
}

function declareType(node: SyntaxNode, b: FactsBuilder): void {
  const [name, body] = [simpleName(node), node.field('body')];
  b.declare(node, { name, kind: TYPE_KINDS.get(node.type)!, ...describe(node, body) }, (type, scope) => {
    if (hasModifier(node, 'partial')) type.partial = true;
    if (hasModifier(node, 'file')) type.fileLocal = type.private = true;
    scope.typeParameters = readTypeParameters(node, b);
    const bases = node.type === 'enum_declaration' ? undefined : node.child('base_list');
    scope.bases = bases?.children
      .filter((base) => base.type !== 'argument_list')
      .map((base) => ({ type: readType(base, b) }));
    if (node.type === 'enum_declaration') scope.bases = [{ type: b.builtin('Enum') }];
    readAttributes(node, b);
    if (node.child('parameter_list')) declarePrimaryConstructor(node, b);
    readDeclarations(body, b);
  });
}

/** Its parameters are a record's properties, and are in scope throughout any other type. */
function declarePrimaryConstructor(node: SyntaxNode, b: FactsBuilder): void {
  const [list, bases] = [node.child('parameter_list')!, node.child('base_list')];
  const input = { name: simpleName(node), kind: 'method', role: 'constructor', hidden: true } as const;
  const id = b.declare(list, { ...input, parameters: [] }, () => {
    declareParameters(list, b);
    const baseArguments = (bases?.child('primary_constructor_base_type') ?? bases)?.child('argument_list');
    if (baseArguments) readCall(readType(bases!.children[0], b), baseArguments, b, 'construct');
  });
  const written = parameterNodes(node);
  b.facts.declarations[id]!.parameters!.forEach(({ name, type }, index) => {
    const parameter = written[index];
    if (!parameter) return;
    const omit = [
      ...parameter.childrenOf('attribute_list'),
      parameter.hasToken('=') ? parameter.children.at(-1) : undefined,
    ];
    if (node.type !== 'record_declaration') b.local(name, { type });
    else b.declare(parameter, { name, kind: 'property', type, signature: signatureOf(parameter, { omit }) });
  });
}

function declareEnumMember(node: SyntaxNode, b: FactsBuilder): void {
  const name = simpleName(node);
  b.declare(node, { name, kind: 'constant', static: true, signature: name, doc: docOf(node) }, (member) => {
    member.type = b.name(simpleName(enclosingType(node)), 'type');
    readAttributes(node, b);
    readCode(node.field('value'), b);
  });
}

function declareDelegate(node: SyntaxNode, b: FactsBuilder): void {
  b.declare(
    node,
    { name: simpleName(node), kind: 'type', role: 'alias', ...describe(node, undefined) },
    (delegate, scope) => {
      scope.typeParameters = readTypeParameters(node, b);
      const parameters = readParameters(node.field('parameters'), b).map(({ type }) => type ?? UNKNOWN);
      delegate.type = b.add({ kind: 'signature', parameters, returns: readType(node.field('type'), b) });
    },
  );
}

/** `extension(Order order) { ... }` */
function readExtensionBlock(node: SyntaxNode, b: FactsBuilder): void {
  const receiver = node.child('receiver_parameter');
  for (const member of node.child('extension_body')?.children ?? []) {
    const context = b.within({ kind: 'block' }, (scope) => {
      scope.typeParameters = readTypeParameters(node, b);
      const type = readType(receiver?.field('type'), b);
      if (receiver?.field('name')) b.local(simpleName(receiver), { type });
      return { scope: b.scope, type };
    });
    readDeclaration(member, b);
    const declaration = b.facts.declarations[b.declarationAt(member) ?? -1];
    if (!declaration) continue;
    declaration.static = true;
    declaration.receiver = context.type;
    // The member belongs to the class, but its body sees the block's receiver and type parameters.
    b.facts.scopes[declaration.body!]!.parent = context.scope;
  }
}
