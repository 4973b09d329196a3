import type { SymbolKind } from '@seismo/facts/analysis';
import { UNKNOWN, type DeclarationId, type ExprId } from '@seismo/facts/expression';
import type { Parameter } from '@seismo/facts/file-facts';
import { TEST_ANNOTATION } from '../jvm/tests';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { annotationName, annotationNodes, hasModifier, readAnnotations } from './annotations';
import { readArguments, readCode, readConstant } from './code';
import {
  declareEnumMethods,
  declareLombokAccessors,
  declareLombokConstructor,
  declareRecordAccessor,
} from './generated';
import { readType, readTypeParameters, readTypes, withDimensions } from './types';

export const TYPE_KINDS: ReadonlyMap<string, SymbolKind> = new Map([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
  ['annotation_type_declaration', 'decorator'],
]);

const INTERFACE_BODIES = new Set(['interface_body', 'annotation_type_body']);

export function declareType(node: SyntaxNode, b: FactsBuilder): void {
  const name = node.field('name')?.text;
  if (!name) return;
  const kind = TYPE_KINDS.get(node.type)!;
  b.declare(node, { name, kind, role: 'type', ...describe(node, node.field('body')) }, (_, scope) => {
    scope.typeParameters = readTypeParameters(node, b);
    const interfaces = (node.field('interfaces') ?? node.child('extends_interfaces'))?.child('type_list');
    const bases = [...readTypes(node.field('superclass'), b), ...readTypes(interfaces, b)];
    if (kind === 'enum') bases.push(b.builtin('Enum'));
    scope.bases = bases.map((type) => ({ type }));
    readAnnotations(node, b);
    readTypes(node.field('permits')?.child('type_list'), b);
    if (kind === 'enum') declareEnumMethods(node, name, b);
    for (const component of node.field('parameters')?.children ?? []) declareComponent(component, b);
    readMembers(node.field('body'), b);
    declareLombokConstructor(node, b);
  });
}

export function declareAnonymousClass(body: SyntaxNode, base: ExprId, b: FactsBuilder): ExprId {
  return b.anonymousClass(body, [{ type: base }], () => readMembers(body, b));
}

export function readParameter(node: SyntaxNode, b: FactsBuilder): Parameter {
  readAnnotations(node, b);
  if (node.type === 'spread_parameter') {
    const name = node.child('variable_declarator')?.field('name')?.text ?? '';
    const type = node.children.find((child) => child.type !== 'modifiers');
    return { name, type: readType(type, b), variadic: true };
  }
  const type = withDimensions(readType(node.field('type'), b), node, b);
  return { name: node.field('name')?.text ?? '', type: type === UNKNOWN ? undefined : type };
}

function readMembers(body: SyntaxNode | undefined, b: FactsBuilder): void {
  for (const member of body?.children ?? []) {
    switch (member.type) {
      case 'method_declaration':
      case 'annotation_type_element_declaration':
      case 'constructor_declaration':
      case 'compact_constructor_declaration':
        declareMethod(member, b);
        break;
      case 'field_declaration':
      case 'constant_declaration':
        for (const declarator of member.fields('declarator')) declareField(member, declarator, b);
        break;
      case 'enum_constant':
        declareEnumConstant(member, b);
        break;
      case 'enum_body_declarations':
      case 'ERROR':
        readMembers(member, b);
        break;
      default:
        readCode(member, b);
    }
  }
}

export function declareMethod(node: SyntaxNode, b: FactsBuilder): void {
  const [name, body] = [node.field('name')?.text, node.field('body')];
  if (!name) return;
  const role = node.type.includes('constructor') ? 'constructor' : 'function';
  const header = describe(
    node,
    body ?? node.field('default') ?? node.tokens.find(({ type }) => type === 'default'),
  );
  if (annotationNodes(node).some((each) => TEST_ANNOTATION.test(annotationName(each))))
    b.facts.holdsTests = true;
  b.declare(node, { name, kind: 'method', role, parameters: [], ...header }, (method, scope) => {
    if (hasModifier(node, 'static')) method.static = true;
    if (!body && !hasModifier(node, 'native')) method.abstract = true;
    scope.typeParameters = readTypeParameters(node, b);
    readAnnotations(node, b);
    if (role === 'function') method.type = withDimensions(readType(node.field('type'), b), node, b);
    // A compact constructor takes its record's components.
    const parameters =
      node.field('parameters') ??
      (role === 'constructor' ? node.parent?.parent?.field('parameters') : undefined);
    for (const written of parameters?.children ?? []) {
      if (written.type === 'receiver_parameter') continue;
      const parameter = readParameter(written, b);
      b.parameter(parameter, { type: heldType(parameter, b) });
    }
    readTypes(node.child('throws'), b);
    for (const statement of body?.children ?? []) readCode(statement, b);
  });
}

function declareField(node: SyntaxNode, declarator: SyntaxNode, b: FactsBuilder): void {
  const name = declarator.field('name')!.text;
  const ofInterface = node.type === 'constant_declaration';
  const isStatic = ofInterface || hasModifier(node, 'static');
  const isConstant = ofInterface || (isStatic && hasModifier(node, 'final'));
  const header = describe(node, node.field('declarator'));
  header.signature += ` ${signatureOf(declarator, { until: declarator.field('value') })}`;
  const id = b.declare(node, { name, kind: isConstant ? 'constant' : 'property', ...header }, (field) => {
    if (isStatic) field.static = true;
    readAnnotations(node, b);
    field.type = withDimensions(readType(node.field('type'), b), declarator, b);
    const value = (isConstant ? readConstant : readCode)(declarator.field('value'), b);
    if (value !== UNKNOWN) field.values = [value];
  });
  if (!isStatic) declareLombokAccessors(node, id, b);
}

function declareComponent(node: SyntaxNode, b: FactsBuilder): void {
  const name = (node.field('name') ?? node.child('variable_declarator'))?.text ?? '';
  const signature = signatureOf(node, { omit: annotationNodes(node) });
  const id: DeclarationId = b.declare(node, { name, kind: 'property', signature }, (component) => {
    component.type = heldType(readParameter(node, b), b);
  });
  declareRecordAccessor(node, id, b);
}

function declareEnumConstant(node: SyntaxNode, b: FactsBuilder): void {
  const name = node.field('name')!.text;
  const enumName = node.ancestor('enum_declaration')?.field('name')?.text ?? '';
  const input = { name, kind: 'constant', static: true, signature: name, doc: docBefore(node) } as const;
  b.declare(node, input, (constant) => {
    const type = (constant.type = b.name(enumName, 'type'));
    readAnnotations(node, b);
    if (node.field('arguments')) {
      b.construct(b.name({ text: enumName, line: node.line }), readArguments(node, b));
    }
    const body = node.field('body');
    if (body) declareAnonymousClass(body, type, b);
  });
}

function heldType({ type = UNKNOWN, variadic }: Parameter, b: FactsBuilder): ExprId {
  return variadic ? b.builtin('Array', type) : type;
}

function describe(node: SyntaxNode, until: SyntaxNode | undefined) {
  const isPrivate = hasModifier(node, 'private');
  const isOpen = hasModifier(node, 'public') || hasModifier(node, 'protected');
  const parameters = node.field('parameters')?.children ?? [];
  return {
    signature: signatureOf(node, { until, omit: [node, ...parameters].flatMap(annotationNodes) }),
    doc: docBefore(node),
    exported: isOpen || (!isPrivate && INTERFACE_BODIES.has(node.parent!.type)),
    private: isPrivate || undefined,
  };
}
