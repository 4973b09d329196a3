import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { Declaration, Parameter } from '@seismo/facts/file-facts';
import { TEST_ANNOTATION } from '../jvm/tests';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { annotationName, annotationNodes, hasModifier, readAnnotations } from './annotations';
import { readAll, readCall, readCode, readConstant } from './expressions';
import { describe } from './header';
import { initializerOf, readInitialValue } from './statements';
import { isType, nameOf, readType, readTypeIn, readTypeParameters } from './types';

export function declareFunction(node: SyntaxNode, b: FactsBuilder): void {
  const [name, body] = [node.field('name'), node.child('function_body')];
  if (!name) return;
  if (annotationNodes(node).some((each) => TEST_ANNOTATION.test(annotationName(each))))
    b.facts.holdsTests = true;
  const kind = b.currentScope.kind === 'type' ? 'method' : 'function';
  b.declare(
    node,
    { name: nameOf(name), kind, parameters: [], ...describe(node, body), ...ifHidden(node) },
    (declaration, scope) => {
      if (!body && kind === 'method' && !declaration.prototype) declaration.abstract = true;
      scope.typeParameters = readTypeParameters(node, b);
      readAnnotations(node, b);
      for (const type of node.children.filter(isType)) {
        declaration[type.start < name.start ? 'receiver' : 'type'] = readType(type, b);
      }
      declareParameters(readParameters(node, b), b);
      readDefaults(node, b);
      const value = readFunctionBody(node, b);
      if (declaration.type !== undefined) return;
      if (body?.hasToken('=')) declaration.values = [value];
      else declaration.type = b.builtin('Unit');
    },
  );
}

export function declareConstructor(node: SyntaxNode, b: FactsBuilder): void {
  const owner = node.ancestor('class_declaration');
  const [delegation, body] = [node.child('constructor_delegation_call'), node.child('block')];
  const name = nameOf(owner?.field('name'));
  b.declare(
    node,
    {
      name,
      kind: 'method',
      role: 'constructor',
      parameters: [],
      ...describe(node, delegation ?? body),
      ...ifHidden(node),
    },
    () => {
      readAnnotations(node, b);
      declareParameters(readParameters(node, b), b);
      readDefaults(node, b);
      // With no primary constructor, nothing marks the superclass among the supertypes; by custom it is the first.
      const base = owner
        ?.child('delegation_specifiers')
        ?.children[0]?.child('user_type')
        ?.childrenOf('identifier');
      const path = delegation?.hasToken('this') ? [name] : (base?.map(nameOf) ?? []);
      if (delegation) {
        const type = b.path(
          path.map((text) => ({ text, line: delegation.line })),
          'type',
        );
        readCall(type, delegation.child('value_arguments')?.children ?? [], b, true);
      }
      readCode(body, b);
    },
  );
}

/** `accessible` are the primary constructor's plain parameters, which only initialisers see. */
export function declareProperty(node: SyntaxNode, accessible: readonly Parameter[], b: FactsBuilder): void {
  const variable = node.child('variable_declaration');
  if (!variable) return;
  const accessors = node.children.filter(({ type }) => type === 'getter' || type === 'setter');
  const isConst = hasModifier(node, 'const');
  const receiver = node.children.find(isType);
  const isConstant =
    isConst ||
    (node.parent?.type === 'source_file' && node.hasToken('val') && !accessors.length && !receiver);
  const header = describe(node, initializerOf(node) ?? node.child('property_delegate') ?? accessors[0]);
  // An accessor's annotation is hidden from the parser, and so lies in the header.
  header.signature = header.signature.replace(/ @\w[^:]*$/, '');
  const name = nameOf(variable.child('identifier'));
  b.declare(
    node,
    { name, kind: isConstant ? 'constant' : 'property', role: isConstant ? 'variable' : 'getter', ...header },
    (property, scope) => {
      scope.typeParameters = readTypeParameters(node, b);
      readAnnotations(node, b);
      property.receiver = receiver && readType(receiver, b);
      const type = (property.type = readTypeIn(variable, b));
      const values = [
        withParameters(accessible, b, () => readInitialValue(node, b, isConst ? readConstant : readCode)),
      ];
      for (const accessor of accessors) {
        b.block(() => {
          for (const local of ['field', ...accessor.childrenOf('identifier').map(nameOf)])
            b.local(local, { type, value: values[0] });
          const value = readFunctionBody(accessor, b);
          if (accessor.type === 'getter') values.push(value);
        });
      }
      property.values = values.filter((value) => value !== UNKNOWN).slice(0, 1);
    },
  );
}

export function withParameters<T>(parameters: readonly Parameter[], b: FactsBuilder, read: () => T): T {
  if (!parameters.length) return read();
  return b.block(() => {
    for (const parameter of parameters) b.local(parameter.name, { type: heldType(parameter, b) });
    return read();
  });
}

export function declareParameters(parameters: readonly Parameter[], b: FactsBuilder): void {
  for (const parameter of parameters) b.parameter(parameter, { type: heldType(parameter, b) });
}

export function heldType({ type = UNKNOWN, variadic }: Parameter, b: FactsBuilder): ExprId {
  return variadic ? b.builtin('Array', type) : type;
}

/** A parameter's modifiers and its default value are its siblings. */
export function readParameters(node: SyntaxNode, b: FactsBuilder): Parameter[] {
  const parts = node.child('function_value_parameters')?.children ?? [];
  return parts.flatMap((part, index) => {
    if (part.type === 'parameter_modifiers') readAll(part.childrenOf('annotation'), b);
    if (part.type !== 'parameter') return [];
    const [before, after] = [parts[index - 1], parts[index + 1]];
    return {
      name: nameOf(part.child('identifier')),
      type: readTypeIn(part, b),
      variadic: (before?.type === 'parameter_modifiers' && /\bvararg\b/.test(before.text)) || undefined,
      optional: (after && isDefault(after)) || undefined,
    };
  });
}

export function readFunctionBody(node: SyntaxNode, b: FactsBuilder): ExprId {
  return readCode(node.child('function_body')?.children[0], b);
}

function readDefaults(node: SyntaxNode, b: FactsBuilder): void {
  readAll(node.child('function_value_parameters')?.children.filter(isDefault) ?? [], b);
}

function isDefault({ type }: SyntaxNode): boolean {
  return type !== 'parameter' && type !== 'parameter_modifiers';
}

/** What is deprecated as `HIDDEN` stays for old binaries only: no source can call it. */
function ifHidden(node: SyntaxNode): Partial<Pick<Declaration, 'role' | 'binds'>> | undefined {
  const isHidden = annotationNodes(node).some(
    (each) => annotationName(each) === 'Deprecated' && /[=,]\s*(DeprecationLevel\.)?HIDDEN\b/.test(each.text),
  );
  return isHidden ? { role: 'function', binds: '.hidden' } : undefined;
}
