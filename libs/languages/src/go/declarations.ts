import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { Declaration, Scope } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { BodyReader, stringValue } from './bodies';
import { isTestFile } from './layout';
import {
  baseName,
  isExported,
  parametersOf,
  readFields,
  readType,
  resultOf,
  typeParametersOf,
  typeText,
} from './types';

const COLLECTIONS = new Set(['slice_type', 'array_type', 'map_type', 'channel_type']);

export function extractFile(root: SyntaxNode, b: FactsBuilder): void {
  const declarations = new Declarations(b);
  for (const node of root.children) declarations.read(node);
  b.facts.holdsTests =
    isTestFile(b.facts.path) &&
    b.facts.declarations.some(
      ({ role, symbol }) => role === 'function' && /^(Test|Benchmark|Fuzz|Example)/.test(symbol.name),
    );
}

class Declarations {
  private readonly body: BodyReader;

  constructor(private readonly b: FactsBuilder) {
    this.body = new BodyReader(b, (spec) => this.type(spec));
  }

  read(node: SyntaxNode): void {
    const { b } = this;
    switch (node.type) {
      case 'package_clause':
        b.note('package', node.children[0]?.text ?? '');
        b.facts.doc = docOf(node);
        return;
      case 'import_declaration':
        return node.descendants('import_spec').forEach((spec) => this.import(spec));
      case 'function_declaration':
        return this.function(node, 'function');
      case 'method_declaration':
        return this.method(node);
      case 'type_declaration':
        return node.children.forEach((spec) => this.type(spec));
      case 'const_declaration':
      case 'var_declaration':
        return this.variables((node.child('var_spec_list') ?? node).children);
      case 'ERROR':
        return node.children.forEach((child) => this.read(child));
    }
  }

  private import(spec: SyntaxNode): void {
    const from = stringValue(spec.field('path')) ?? '';
    const alias = spec.field('name')?.text;
    const usualName = /(\w+)$/.exec(from.replace(/[/.]v\d+$/, '').replace(/[-.]go$/, ''))?.[1];
    if (alias === '.') this.b.import(spec, { from, path: [], wildcard: true });
    else this.b.import(spec, { from, path: [], as: alias === '_' ? undefined : (alias ?? usualName) });
  }

  private method(node: SyntaxNode): void {
    const { b } = this;
    const receiver = node.field('receiver')?.children[0];
    const type = receiver?.field('type');
    const typeName = baseName(type);
    b.extension(typeName, (scope) => {
      const names = type?.descendants('type_elem').map(({ text }) => text) ?? [];
      if (names.length) scope.typeParameters = names.map((name) => ({ name }));
      scope.target = b.generic(
        b.name(typeName, 'type'),
        names.map((name) => b.name(name, 'type')),
      );
      this.function(node, 'method', receiver);
    });
  }

  private function(node: SyntaxNode, kind: 'function' | 'method', receiver?: SyntaxNode): void {
    const { b } = this;
    const name = node.field('name')?.text ?? '_';
    const body = node.field('body');
    const abstract = node.type === 'method_elem' || undefined;
    const signature = signatureOf(node, {
      until: body,
      omit: node.field('parameters')?.descendants('field_declaration_list'),
    });
    b.declare(
      node,
      { name, kind, signature, doc: docOf(node), exported: isExported(name), abstract },
      (declaration, scope) => {
        scope.typeParameters = typeParametersOf(node, b);
        const self = readType(receiver?.field('type'), b);
        const parameters = parametersOf(node.field('parameters'), b);
        const { type, named } = resultOf(node, b);
        declaration.type = type;
        const receiverName = receiver?.field('name')?.text;
        if (receiverName) b.local(receiverName, { type: self });
        for (const parameter of parameters) {
          b.parameter(parameter, {
            type: parameter.variadic ? b.builtin('slice', parameter.type ?? UNKNOWN) : parameter.type,
          });
        }
        for (const result of named) b.local(result.name, { type: result.type });
        this.body.readAll(body);
      },
    );
  }

  private type(spec: SyntaxNode): void {
    const { b } = this;
    const [name, type] = [spec.field('name')?.text, spec.field('type')];
    if (!name || !type) return;
    const isAlias = spec.type === 'type_alias';
    const isInterface = !isAlias && type.type === 'interface_type';
    const kind = isInterface ? 'interface' : !isAlias && type.type === 'struct_type' ? 'class' : 'type';
    const signature = `type ${signatureOf(spec, { until: type })}${isAlias ? ' =' : ''} ${typeText(type)}`;
    const input = {
      name,
      kind,
      signature,
      doc: docOf(spec),
      exported: b.scope === 0 && isExported(name),
    } as const;
    b.declare(
      spec,
      { ...input, role: isAlias ? 'alias' : 'type', structural: isInterface || undefined },
      (declaration, scope) => {
        scope.typeParameters = typeParametersOf(spec, b);
        if (kind === 'class') readFields(type, scope, b);
        else if (isInterface) this.interface(type, scope);
        else this.underlying(type, declaration, scope);
      },
    );
  }

  private interface(type: SyntaxNode, scope: Scope): void {
    for (const element of type.children) {
      if (element.type === 'method_elem') this.function(element, 'method');
      else if (element.children.length > 1) readType(element, this.b);
      else (scope.bases ??= []).push({ type: readType(element.children[0], this.b) });
    }
  }

  private underlying(type: SyntaxNode, declaration: Declaration, scope: Scope): void {
    declaration.type = readType(type, this.b);
    if (declaration.role === 'type' && COLLECTIONS.has(type.type))
      scope.bases = [{ type: declaration.type, relation: 'embedded' }];
  }

  private variables(specs: readonly SyntaxNode[]): void {
    const { b, body } = this;
    let repeatedType: ExprId | undefined;
    for (const spec of specs) {
      const [written, given] = [spec.field('type'), spec.field('value')?.children ?? []];
      const names = spec.fields('name');
      let shared: ExprId | undefined;
      names.forEach(({ text: name }, i) => {
        const signature =
          `${spec.type === 'const_spec' ? 'const' : 'var'} ${name} ${typeText(written)}`.trim();
        const input = {
          name,
          signature,
          doc: docOf(spec),
          exported: isExported(name),
          hidden: name === '_' || undefined,
        };
        b.declare(spec, { ...input, kind: 'constant' }, (declaration) => {
          // A constant with no value repeats the one before it.
          if (written || given.length) repeatedType = written && readType(written, b);
          declaration.type = repeatedType;
          if (given.length === names.length) declaration.values = [body.read(given[i])];
          else if (given.length) declaration.values = [b.item((shared ??= body.read(given[0])), i)];
        });
      });
    }
  }
}

/** The comment of a lone spec stands above its keyword. Directives are not documentation. */
function docOf(node: SyntaxNode): string | undefined {
  const isLone = node.parent?.type.endsWith('_declaration') && node.parent.children.length === 1;
  const doc = docBefore(node) ?? (isLone ? docBefore(node.parent!) : undefined);
  return doc?.replace(/^(go:|nolint|\+build).*\n?/gm, '').trim() || undefined;
}
