import { UNKNOWN, type DeclarationId, type ExprId } from '@seismo/facts/expression';
import type { Declaration, Parameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { attributeName, attributesOf, hasModifier, readAttributes } from './attributes';
import { readCall, readCode, readConstant } from './expressions';
import { describe, enclosingType, parameterNodes } from './header';
import { INDEXER } from './library';
import { readType, readTypeParameters, simpleName, typeArguments } from './types';

const TEST_ATTRIBUTE = /(Fact|Theory)$|^(Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)$/;

/** A method, constructor, operator, indexer or local function. */
export function declareFunction(node: SyntaxNode, b: FactsBuilder): DeclarationId {
  const body = node.field('body') ?? node.field('value') ?? node.field('accessors');
  const initializer = node.child('constructor_initializer');
  const isStatic = hasModifier(node, 'static');
  const isConstructor = node.type === 'constructor_declaration' && !isStatic;
  if (attributesOf(node).some((attribute) => TEST_ATTRIBUTE.test(attributeName(attribute))))
    b.facts.holdsTests = true;
  const input = {
    ...functionName(node),
    ...describe(node, initializer ?? body),
    kind: node.type === 'local_function_statement' ? 'function' : 'method',
    role: isConstructor ? 'constructor' : 'function',
  } as const;
  return b.declare(node, { ...input, parameters: [] }, (method, scope) => {
    if (isStatic) method.static = true;
    if (!body && hasModifier(node, 'partial')) method.prototype = true;
    else if (!body && !hasModifier(node, 'extern')) method.abstract = true;
    scope.typeParameters = readTypeParameters(node, b);
    readAttributes(node, b);
    readDispatch(node, method, b);
    if (!isConstructor) method.type = readType(node.field('returns') ?? node.field('type'), b);
    const first = parameterNodes(node)[0];
    method.receiver = declareParameters(node.field('parameters'), b, first && hasModifier(first, 'this'));
    if (initializer) readConstructorInitializer(initializer, b);
    readBody(body, node, method.type, b);
  });
}

/** Gives the type of the first parameter if that is an extension method's receiver. */
export function declareParameters(
  list: SyntaxNode | undefined,
  b: FactsBuilder,
  isExtension = false,
): ExprId | undefined {
  const parameters = readParameters(list, b);
  const receiver = isExtension ? parameters.shift() : undefined;
  if (receiver) b.local(receiver.name, { type: receiver.type, parameter: -1 });
  for (const parameter of parameters) {
    const { type = UNKNOWN, variadic } = parameter;
    b.parameter(parameter, { type: variadic ? b.builtin('Array', type) : type });
  }
  return receiver?.type;
}

export function readParameters(list: SyntaxNode | undefined, b: FactsBuilder): Parameter[] {
  const parameters = (list?.childrenOf('parameter') ?? []).map((node): Parameter => {
    readAttributes(node, b);
    const type = node.field('type') && readType(node.field('type'), b);
    if (!node.hasToken('=')) return { name: simpleName(node), type };
    readCode(node.children.at(-1), b);
    return { name: simpleName(node), type, optional: true };
  });
  // The grammar hangs a `params` parameter's type and name on the list itself.
  const rest = list?.field('type');
  if (!rest) return parameters;
  const array = rest.type === 'nullable_type' ? rest.field('type')! : rest;
  const type = readType(array.type === 'array_type' ? array.field('type') : typeArguments(array)[0], b);
  return [...parameters, { name: simpleName(list), type, variadic: true }];
}

/** A property or an event with accessors. */
export function declareProperty(node: SyntaxNode, b: FactsBuilder): void {
  const [accessors, value] = [node.field('accessors'), node.field('value')];
  b.declare(
    node,
    { name: simpleName(node), kind: 'property', role: 'getter', ...describe(node, accessors ?? value) },
    (property) => {
      if (hasModifier(node, 'static')) property.static = true;
      readAttributes(node, b);
      readDispatch(node, property, b);
      property.type = readType(node.field('type'), b);
      readBody(accessors, node, property.type, b);
      readCode(value, b, node.field('type'));
    },
  );
}

export function declareFields(node: SyntaxNode, b: FactsBuilder): void {
  const variables = node.child('variable_declaration');
  const declarators = variables?.childrenOf('variable_declarator') ?? [];
  const isConst = hasModifier(node, 'const');
  const isStatic = isConst || hasModifier(node, 'static');
  const isConstant = isConst || (isStatic && hasModifier(node, 'readonly'));
  const header = describe(node, declarators[0]);
  for (const declarator of declarators) {
    const name = simpleName(declarator);
    const input = { ...header, name, signature: `${header.signature} ${name}` };
    b.declare(node, { ...input, kind: isConstant ? 'constant' : 'property' }, (field) => {
      if (isStatic) field.static = true;
      field.hides = true;
      readAttributes(node, b);
      const [written, initial] = [variables!.field('type'), declarator.children[1]];
      field.type = readType(written, b);
      const isText = isConstant && written?.text === 'string';
      if (initial) field.values = [isText ? readConstant(initial, b) : readCode(initial, b, written)];
    });
  }
}

/** The written type of what a function's `return` gives. */
export function returnedType(node: SyntaxNode): SyntaxNode | undefined {
  const written = node.field('returns') ?? node.field('type');
  return hasModifier(node, 'async') ? typeArguments(written)[0] : written;
}

function readDispatch(node: SyntaxNode, member: Declaration, b: FactsBuilder): void {
  const contract = node.child('explicit_interface_specifier');
  if (contract) member.implementsOnly = readType(contract.children[0], b);
  else if (!hasModifier(node, 'override')) member.hides = true;
}

function functionName(node: SyntaxNode): { name: string; binds?: string } {
  switch (node.type) {
    case 'indexer_declaration':
      return { name: INDEXER };
    case 'operator_declaration':
      return { name: `operator ${node.field('operator')?.text}` };
    case 'conversion_operator_declaration':
      return { name: `operator ${simpleName(node.field('type'))}` };
    case 'destructor_declaration':
      return { name: `~${simpleName(node)}` };
    default: {
      const isTypeInitializer = node.type === 'constructor_declaration' && hasModifier(node, 'static');
      return { name: simpleName(node), binds: isTypeInitializer ? '.cctor' : undefined };
    }
  }
}

function readConstructorInitializer(node: SyntaxNode, b: FactsBuilder): void {
  const owner = enclosingType(node);
  const type = node.hasToken('base')
    ? readType(owner?.child('base_list')?.children[0], b, node.line)
    : b.name({ text: simpleName(owner), line: node.line }, 'type');
  readCall(type, node.child('argument_list'), b, 'construct');
}

function readBody(
  body: SyntaxNode | undefined,
  owner: SyntaxNode,
  type: ExprId | undefined,
  b: FactsBuilder,
): void {
  if (body?.type === 'arrow_expression_clause') return b.returns(readCode(body, b, returnedType(owner)));
  if (body?.type !== 'accessor_list') return void readCode(body, b);
  for (const accessor of body.children) {
    b.block(() => {
      b.local('field', { type });
      if (!accessor.hasToken('get')) b.local('value', { type });
      readCode(accessor.field('body'), b, returnedType(owner));
    });
  }
}
