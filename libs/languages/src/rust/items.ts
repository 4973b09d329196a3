import type { SymbolKind } from '@seismo/facts/analysis';
import { type ExprId, UNKNOWN } from '@seismo/facts/expression';
import type { Declaration, Scope } from '@seismo/facts/file-facts';
import type { DeclarationInput, FactsBuilder } from '../syntax/builder';
import { leadingDoc } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { type Item, itemsOf } from './attributes';
import { ExpressionReader } from './expressions';
import { readExternCrate, readModuleFile, readUse, withoutRawPrefix } from './imports';
import { expansionOf } from './macros';
import { EXPORTED_MACROS, inlineModulesAround, MACROS } from './notes';
import { payloadName } from './patterns';
import type { TypeReader } from './types';

const nameOf = (node: SyntaxNode): string => withoutRawPrefix(node.field('name')?.text ?? '');

/** Reads a file's items into declarations. */
export class ItemReader {
  private readonly expressions: ExpressionReader;
  private readonly types: TypeReader;
  /** In a macro's body an item is a template: its calls are the macro's, and it declares nothing. */
  private inMacroBody = false;

  constructor(private readonly b: FactsBuilder) {
    this.expressions = new ExpressionReader(b, (nodes) => this.statements(nodes));
    this.types = this.expressions.types;
  }

  file(root: SyntaxNode): void {
    const first = root.children.find(({ type }) => type !== 'inner_attribute_item');
    const itemDoc = root.source.comments.find(({ text }) => /^\/(\/\/|\*\*)/.test(text));
    this.b.facts.doc = leadingDoc(root, Math.min(first?.start ?? root.end, itemDoc?.start ?? root.end));
    this.statements(root.children);
  }

  /** Returns the value of the last, which is a block's own. */
  private statements(nodes: readonly SyntaxNode[]): ExprId {
    let value = UNKNOWN;
    for (const item of itemsOf(nodes)) value = this.item(item) ?? UNKNOWN;
    const last = nodes.at(-1);
    return last?.source.text[last.end - 1] === ';' ? UNKNOWN : value;
  }

  private item(item: Item): ExprId | void {
    const { b } = this;
    const { node } = item;
    switch (node.type) {
      case 'function_item':
      case 'function_signature_item':
        return this.function(item);
      case 'struct_item':
      case 'union_item':
        return this.declare(item, { kind: 'class' }, () => this.fields(node.field('body')));
      case 'enum_item':
        return this.declare(item, { kind: 'enum' }, () => this.variants(node));
      case 'trait_item':
        return this.declare(item, { kind: 'interface' }, (_, body) => {
          body.bases = this.types.bounds(node.field('bounds')).map((type) => ({ type }));
          this.statements(node.field('body')?.children ?? []);
        });
      case 'type_item':
      case 'associated_type':
        return this.declare(item, { kind: 'type', role: 'alias' }, (alias) => {
          const type = node.field('type');
          alias.type = type ? this.types.type(type) : b.either(this.types.bounds(node.field('bounds')));
        });
      case 'const_item':
      case 'static_item':
        return this.declare(item, { kind: 'constant', static: true }, (constant) => {
          constant.type = this.types.type(node.field('type'));
          const value = this.expressions.read(node.field('value'));
          if (node.field('value')?.type === 'string_literal') constant.values = [value];
        });
      case 'impl_item':
        return this.impl(node);
      case 'mod_item': {
        const body = node.field('body');
        if (!body) return readModuleFile(item, nameOf(node), b);
        return void b.within({ kind: 'namespace', name: [nameOf(node)], closed: true }, () =>
          this.statements(body.children),
        );
      }
      case 'use_declaration':
        return node.fields('argument').forEach((tree) => readUse(tree, b));
      case 'extern_crate_declaration':
        return readExternCrate(item, b);
      case 'macro_definition':
        return this.macro(item);
      case 'foreign_mod_item':
      case 'ERROR':
        return void this.statements((node.field('body') ?? node).children);
      default:
        return this.expressions.read(node);
    }
  }

  private declare(
    item: Item,
    input: Partial<DeclarationInput> & { kind: SymbolKind },
    fill: (declaration: Declaration, body: Scope) => void,
  ): void {
    const { b } = this;
    const { node } = item;
    const name = nameOf(node);
    const body = node.field('body');
    const until = body?.type === 'ordered_field_declaration_list' ? undefined : (body ?? node.field('value'));
    const declaration: DeclarationInput = {
      name,
      signature: signatureOf(node, { until, omit: node.field('parameters')?.childrenOf('attribute_item') }),
      doc: item.doc,
      exported: item.isPublic || this.isInTraitOrItsImpl(),
      ...input,
      ...(this.inMacroBody || name === '_' || name === '' ? { hidden: true } : {}),
    };
    b.declare(node, declaration, (declared, scope) => {
      this.types.parameters(node, scope);
      fill(declared, scope);
    });
  }

  private isInTraitOrItsImpl(): boolean {
    return this.b.currentScope.bases !== undefined;
  }

  private function(item: Item): void {
    const { b } = this;
    const { node } = item;
    const { kind, bases } = b.currentScope;
    const isMember = kind === 'type' || kind === 'extension';
    const written = node.field('parameters')?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
    const receiver = written.find(
      (each) => each.type === 'self_parameter' || each.field('pattern')?.type === 'self',
    );
    if (item.isTest && !this.inMacroBody) b.facts.holdsTests = true;
    this.declare(item, { kind: isMember ? 'method' : 'function' }, (declaration) => {
      if (kind === 'type' && !node.field('body')) declaration.abstract = true;
      if (/^(try_)?from$/.test(nameOf(node)) && bases) declaration.oneOfMany = true;
      declaration.parameters = [];
      for (const parameter of written) if (parameter !== receiver) this.parameter(parameter);
      const returns = node.field('return_type');
      declaration.type = returns ? this.types.type(returns) : b.builtin('()');
      const result = this.expressions.read(node.field('body'));
      if (result !== UNKNOWN) b.returns(result);
    });
  }

  private parameter(node: SyntaxNode): void {
    const { b } = this;
    const pattern = node.field('pattern');
    const isName = pattern?.type === 'identifier';
    const name = isName ? withoutRawPrefix(pattern.text) : `#${node.start}`;
    b.parameter({ name, type: this.types.type(node.field('type')) });
    if (!isName) this.expressions.bind(pattern, b.name(name));
  }

  /** A struct's named fields are symbols. Numbered ones, and a variant's, only carry their types. */
  private fields(list: SyntaxNode | undefined, variant?: string): void {
    const hide = (field: string | number, node: SyntaxNode, type: SyntaxNode | undefined) => {
      const name = variant ? payloadName(variant, field) : `${field}`;
      this.b.declare(node, { name, kind: 'property', hidden: true, type: this.types.type(type) });
    };
    list?.fields('type').forEach((type, index) => hide(index, type, type));
    for (const field of itemsOf(list?.children ?? [])) {
      if (field.node.type !== 'field_declaration') continue;
      const type = field.node.field('type');
      if (variant) hide(nameOf(field.node), field.node, type);
      else this.declare(field, { kind: 'property' }, (property) => (property.type = this.types.type(type)));
    }
  }

  private variants(node: SyntaxNode): void {
    const { b } = this;
    const exported = node.child('visibility_modifier') !== undefined;
    for (const variant of itemsOf(node.field('body')?.children ?? [])) {
      const payload = variant.node.field('body');
      const role = payload?.type === 'ordered_field_declaration_list' ? 'function' : 'variable';
      const type = b.self('selfType');
      this.declare(variant, { kind: 'constant', role, static: true, exported, type }, () =>
        this.expressions.read(variant.node.field('value')),
      );
      this.fields(payload, nameOf(variant.node));
      if (payload && role === 'variable') {
        b.declare(variant.node, {
          name: payloadName(nameOf(variant.node), 'enum'),
          kind: 'property',
          hidden: true,
          type,
        });
      }
    }
  }

  private impl(node: SyntaxNode): void {
    const { b, types } = this;
    const [type, trait] = [node.field('type'), node.field('trait')];
    const members = node.field('body')?.children ?? [];
    b.extension(typeName(type), (scope) => {
      types.parameters(node, scope);
      scope.target = this.inMacroBody ? UNKNOWN : types.type(type);
      if (trait && !node.hasToken('!')) {
        // Associated types follow the trait's own arguments, as in `Iterator<Item = T>`.
        const associated = members
          .filter((each) => each.type === 'type_item')
          .map((each) => types.type(each.field('type')));
        const named = types.path(trait.type === 'generic_type' ? trait.field('type') : trait, 'type');
        scope.bases = [{ type: b.generic(named, [...types.arguments(trait), ...associated]) }];
      }
      this.statements(members);
    });
  }

  private macro(item: Item): void {
    const { b } = this;
    const name = nameOf(item.node);
    const exported = item.attribute('macro_export') !== undefined;
    if (this.inMacroBody) return;
    if (b.currentScope.kind !== 'block') {
      const path = [...inlineModulesAround(b.facts, b.scope), `${name}!`].join('::');
      for (const note of exported ? [MACROS, EXPORTED_MACROS] : [MACROS]) b.note(note, path);
    }
    this.declare(
      item,
      { kind: 'function', binds: `${name}!`, signature: `macro_rules! ${name}`, exported },
      () => {
        this.inMacroBody = true;
        for (const rule of item.node.childrenOf('macro_rule'))
          b.block(() => this.statements(expansionOf(rule)));
        this.inMacroBody = false;
      },
    );
  }
}

/** The name that an impl's members are listed under: `Foo` for `&'a m::Foo<T>`. */
function typeName(type: SyntaxNode | undefined): string {
  const inner = type?.field('type') ?? type?.field('trait') ?? type?.field('name');
  return inner ? typeName(inner) : (type?.text.replace(/\s+/g, ' ') ?? '');
}
