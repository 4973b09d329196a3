import type { Node, SourceFile } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';

const MAX_LENGTH = 300;

interface Typed {
  readonly typeParameters?: readonly Node[];
  readonly parameters?: readonly Node[];
  readonly type?: Node;
}

/** `name<T>(a: A, b?: B): R` for anything callable, `name: T` for a typed value. Never a default value. */
export function signatureOf(name: string, node: Node, source: SourceFile): string | undefined {
  const { typeParameters, parameters, type } = node as Node & Typed;
  if (!parameters && (!type || ts.isTypeAliasDeclaration(node))) return undefined;
  const text = (part: Node) => typeText(part, source);
  const annotation = (part: Node | undefined) => (part ? `: ${text(part)}` : '');

  const parameterText = (parameter: Node) => {
    if (!ts.isParameterDeclaration(parameter)) return '';
    const rest = parameter.dotDotDotToken ? '...' : '';
    const optional = parameter.questionToken || parameter.initializer ? '?' : '';
    return rest + bindingText(parameter.name) + optional + annotation(parameter.type);
  };
  const generics = typeParameters ? `<${typeParameters.map(text).join(',').trim()}>` : '';
  const list = parameters ? `(${parameters.map(parameterText).join(', ')})` : '';
  const signature = (name + generics + list + annotation(type))
    .replace(/\/\*[^]*?\*\/|(?<=\s)\/\/.*/g, '')
    .replace(/\s+/g, ' ');
  return signature.length > MAX_LENGTH ? `${signature.slice(0, MAX_LENGTH - 1).toWellFormed()}…` : signature;
}

/** A function type may not have default values, but the parser accepts them. */
function typeText(node: Node, source: SourceFile): string {
  const whole = source.text.slice(node.pos, node.end);
  if (!/=(?!>)/.test(whole)) return whole;
  const { initializer } = node as Node & { initializer?: Node };
  let [text, at] = ['', node.pos];
  node.forEachChild((child) => {
    if (child !== initializer) text += source.text.slice(at, child.pos) + typeText(child, source);
    at = child.end;
  });
  return text + source.text.slice(at, node.end);
}

function bindingText(name: Node | undefined): string {
  if (!name) return '';
  if (ts.isObjectBindingPattern(name))
    return `{ ${name.elements.map((e) => bindingText(e.name)).join(', ')} }`;
  if (ts.isArrayBindingPattern(name)) return `[${name.elements.map((e) => bindingText(e.name)).join(', ')}]`;
  return ts.isIdentifier(name) ? name.text : '';
}
