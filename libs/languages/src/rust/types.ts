import { type ExprId, UNKNOWN, type Use } from '@seismo/facts/expression';
import type { Scope } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { Name } from '../syntax/expression-builder';
import type { SyntaxNode } from '../syntax/node';
import { segmentsOf, withoutRawPrefix } from './imports';
import { inlineModulesAround } from './notes';

const MODULE_KEYWORDS = /^(self|super)(::super)*$/;

export const siteOf = (node: SyntaxNode): Name =>
  node.text.startsWith('r#') ? { text: withoutRawPrefix(node.text), line: node.line } : node;

/** Reads written types and paths. References and pointers stand for what they point to. */
export class TypeReader {
  constructor(private readonly b: FactsBuilder) {}

  type(node: SyntaxNode | undefined): ExprId {
    const { b } = this;
    switch (node?.type) {
      case undefined:
        return UNKNOWN;
      case 'unit_type':
        return b.builtin('()');
      case 'primitive_type':
        return b.builtin(node.text);
      case 'reference_type':
      case 'pointer_type':
      case 'higher_ranked_trait_bound':
      case 'type_binding':
        return this.type(node.field('type'));
      case 'abstract_type':
      case 'dynamic_type':
        return this.type(node.field('trait'));
      case 'bounded_type':
        return b.either(this.bounds(node));
      case 'array_type':
        return b.builtin('Slice', this.type(node.field('element')));
      case 'tuple_type':
        // `&(dyn A + B)` is parsed as a tuple of one.
        if (node.children.length === 1 && !/,\s*\)$/.test(node.text)) return this.type(node.children[0]);
        return b.add({ kind: 'tuple', items: node.children.map((item) => this.type(item)) });
      case 'function_type': {
        const parameters = node
          .field('parameters')
          ?.children.map((each) => this.type(each.field('type') ?? each));
        return b.add({
          kind: 'signature',
          parameters: parameters ?? [],
          returns: this.type(node.field('return_type')),
        });
      }
      default:
        return this.path(node, 'type');
    }
  }

  /** `use` says how the last name is used. Those before it are modules and types. */
  path(node: SyntaxNode | undefined, use?: Use): ExprId {
    const { b } = this;
    switch (node?.type) {
      case 'identifier':
      case 'type_identifier':
        return node.text === 'Self' ? b.self('selfType') : b.name(siteOf(node), use);
      case 'scoped_identifier':
      case 'scoped_type_identifier': {
        const [qualifier, name] = [node.field('path'), node.field('name')];
        if (!name) return UNKNOWN;
        return qualifier ? b.member(this.qualifier(qualifier), siteOf(name), use) : b.name(name.text, use);
      }
      case 'generic_type':
      case 'generic_type_with_turbofish':
        return b.generic(this.path(node.field('type'), use), this.arguments(node));
      default:
        return UNKNOWN;
    }
  }

  /** `Iterator<Item = T>` is read as `Iterator<T>`. */
  arguments(node: SyntaxNode): ExprId[] {
    const written = node.field('type_arguments')?.children ?? [];
    return written.filter(({ type }) => type !== 'lifetime').map((each) => this.type(each));
  }

  bounds(list: SyntaxNode | undefined): ExprId[] {
    return (list?.children ?? [])
      .flatMap((bound) => (bound.type === 'bounded_type' ? this.bounds(bound) : [this.type(bound)]))
      .filter((bound) => bound !== UNKNOWN);
  }

  /** Gives the scope an item's type parameters, with the bounds of its `where` clause. */
  parameters(item: SyntaxNode, scope: Scope): void {
    const parameters = (item.field('type_parameters')?.children ?? [])
      .filter(({ type }) => type === 'type_parameter' || type === 'const_parameter')
      .map((node) => ({ name: node.field('name')?.text ?? '', bounds: this.bounds(node.field('bounds')) }));
    if (parameters.length > 0) scope.typeParameters = parameters;
    for (const predicate of item.child('where_clause')?.children ?? []) {
      const bounds = this.bounds(predicate.field('bounds'));
      parameters.find(({ name }) => name === predicate.field('left')?.text)?.bounds.push(...bounds);
    }
  }

  private qualifier(node: SyntaxNode): ExprId {
    const { b } = this;
    // `$crate` in a macro's body.
    if (node.type === 'crate' || node.text === '$crate') return b.name('crate', 'type');
    if (node.type === 'bracketed_type') {
      const inner = node.children[0];
      if (inner?.type !== 'qualified_type') return this.type(inner);
      this.type(inner.field('alias'));
      return this.type(inner.field('type'));
    }
    if (!MODULE_KEYWORDS.test(node.text)) return this.path(node, 'type');
    const up = segmentsOf(node).filter((name) => name === 'super').length;
    const beyondFile = up - inlineModulesAround(b.facts, b.scope).length;
    if (beyondFile <= 0) return b.add({ kind: 'module', scope: b.scope, up });
    return b.name(`super${'::super'.repeat(beyondFile - 1)}`, 'type');
  }
}
