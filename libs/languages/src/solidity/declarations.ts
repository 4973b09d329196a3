import type { SymbolKind } from '@seismo/facts/analysis';
import type { ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { call, read } from './expressions';
import { declareAttached, readImport, readUsing } from './imports';
import { writtenType } from './types';

type Reader = (b: FactsBuilder, node: SyntaxNode) => void;

const READERS: Readonly<Record<string, Reader>> = {
  import_directive: readImport,
  using_directive: readUsing,
  contract_declaration: (b, node) => type(b, node, 'class'),
  library_declaration: (b, node) => type(b, node, 'class'),
  interface_declaration: (b, node) => type(b, node, 'interface'),
  struct_declaration: (b, node) => type(b, node, 'type'),
  enum_declaration: (b, node) => type(b, node, 'enum'),
  user_defined_type_definition: valueType,
  function_definition: callable,
  modifier_definition: callable,
  constructor_definition: callable,
  fallback_receive_definition: callable,
  event_definition: callable,
  error_declaration: callable,
  state_variable_declaration: variable,
  constant_variable_declaration: variable,
  struct_member: variable,
  enum_value: (b, node) =>
    b.declare(node, {
      name: node.text,
      kind: 'constant',
      doc: docBefore(node),
      static: true,
      type: b.self('selfType'),
    }),
  ERROR: readDeclarations,
};

/** Events and errors are types by kind, and are called like functions. */
const CALLABLE_KINDS: Readonly<Record<string, SymbolKind>> = {
  modifier_definition: 'decorator',
  event_definition: 'type',
  error_declaration: 'type',
};

export function readDeclarations(b: FactsBuilder, parent: SyntaxNode | undefined): void {
  for (const node of parent?.children ?? []) READERS[node.type]?.(b, node);
}

function type(b: FactsBuilder, node: SyntaxNode, kind: SymbolKind): void {
  const specifiers = node.childrenOf('inheritance_specifier');
  const omit = specifiers.flatMap((specifier) => specifier.childrenOf('call_argument'));
  const signature = withoutArguments(signatureOf(node, { until: node.field('body'), omit }));
  b.declare(
    node,
    { name: node.field('name')?.text ?? '', kind, signature, doc: docBefore(node) },
    (_, body) => {
      // The most derived base is written last.
      body.bases = specifiers
        .map((specifier) => ({ type: writtenType(b, specifier.field('ancestor')) }))
        .reverse();
      for (const specifier of specifiers) {
        const args = specifier.childrenOf('call_argument');
        if (args.length) call(b, writtenType(b, specifier.field('ancestor')), args, true);
      }
      readDeclarations(b, node.field('body'));
      if (node.type === 'library_declaration') declareAttached(b, node);
    },
  );
}

function valueType(b: FactsBuilder, node: SyntaxNode): void {
  const name = node.field('name')?.text ?? '';
  b.declare(node, { name, kind: 'type', signature: signatureOf(node), doc: docBefore(node) }, () => {
    const results = { wrap: b.self('selfType'), unwrap: writtenType(b, node.child('primitive_type')) };
    for (const [name, type] of Object.entries(results)) {
      b.declare(node, {
        name,
        kind: 'method',
        hidden: true,
        static: true,
        type,
        parameters: [{ name: 'value' }],
      });
    }
  });
}

function callable(b: FactsBuilder, node: SyntaxNode): void {
  const body = node.field('body');
  const invocations = node.childrenOf('modifier_invocation');
  const isConstructor = node.type === 'constructor_definition';
  const visibility = node.child('visibility')?.text;
  const omit = invocations.flatMap((invocation) => invocation.childrenOf('call_argument'));
  const input = {
    name: node.field('name')?.text ?? /^(constructor|receive)/.exec(node.text)?.[0] ?? 'fallback',
    kind: CALLABLE_KINDS[node.type] ?? (b.scope === 0 ? 'function' : 'method'),
    role: isConstructor ? 'constructor' : 'function',
    signature: withoutArguments(signatureOf(node, { until: body, omit })),
    doc: docBefore(node),
    exported: visibility !== 'private',
    private: visibility === 'private' || undefined,
    abstract: (!body && CALLABLE_KINDS[node.type] !== 'type') || undefined,
  } as const;
  b.declare(node, input, (declaration) => {
    declaration.parameters = [];
    for (const parameter of node.children.filter(({ type }) => type.endsWith('parameter'))) {
      b.parameter({
        name: parameter.field('name')?.text ?? '',
        type: writtenType(b, parameter.field('type')),
      });
    }
    const items = (node.field('return_type')?.children ?? []).map((result): ExprId => {
      const type = writtenType(b, result.field('type'));
      b.local(result.field('name')?.text ?? '', { type });
      return type;
    });
    declaration.type = items.length === 1 ? items[0] : b.add({ kind: 'tuple', items });
    for (const invocation of invocations) {
      const names = invocation.childrenOf('identifier');
      const isBase = isConstructor && namesBase(node, names.at(-1)?.text ?? '');
      call(b, b.path(names), invocation.childrenOf('call_argument'), isBase || undefined);
    }
    read(b, body);
  });
}

/** A constructor's header lists modifiers and bases alike. Bases of bases go by their capital. */
function namesBase(constructor: SyntaxNode, name: string): boolean {
  const bases = constructor.parent?.parent?.childrenOf('inheritance_specifier') ?? [];
  return /^[A-Z]/.test(name) || bases.some(({ text }) => text === name);
}

function variable(b: FactsBuilder, node: SyntaxNode): void {
  const value = node.field('value');
  const isPrivate = node.child('visibility')?.text === 'private';
  const input = {
    name: node.field('name')?.text ?? '',
    kind: node.hasToken('constant') ? 'constant' : 'property',
    signature: signatureOf(node, { until: value }),
    doc: docBefore(node),
    exported: !isPrivate,
    private: isPrivate || undefined,
  } as const;
  b.declare(node, input, (declaration) => {
    declaration.type = writtenType(b, node.field('type'));
    read(b, value);
  });
}

/** Tidies the commas that are left when a header's arguments are taken out. */
function withoutArguments(signature: string): string {
  return signature.replace(/\(,+\)/g, '()');
}
