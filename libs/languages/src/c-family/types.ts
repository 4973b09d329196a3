import { type ExprId, UNKNOWN, type Use } from '@seismo/facts/expression';
import type { TypeParameter } from '@seismo/facts/file-facts';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';
import { declaratorOf, isFunctionLayer, plainName, qualified } from './declarators';

/** Overloads rarely differ in width alone, so numbers fall into a few types. */
function primitive(text: string): string {
  if (/float|double/.test(text)) return 'double';
  return /^(void|bool|char)$/.test(text) ? text : 'int';
}

/** Reads written types and names. In C a pointer or array stands for what it holds, since nothing overloads. */
export class TypeReader {
  readonly isCpp: boolean;

  constructor(
    private readonly b: FactsBuilder,
    private readonly readValue: (node: SyntaxNode | undefined) => ExprId,
  ) {
    this.isCpp = b.facts.language === 'cpp';
  }

  type(node: SyntaxNode | undefined): ExprId {
    const { b } = this;
    if (!node) return UNKNOWN;
    switch (node.type) {
      case 'placeholder_type_specifier':
        return UNKNOWN;
      case 'primitive_type':
      case 'sized_type_specifier':
        return b.builtin(primitive(node.text));
      case 'type_descriptor':
        return this.wrap(this.type(node.field('type')), declaratorOf(node.field('declarator')).layers);
      case 'struct_specifier':
      case 'class_specifier':
      case 'union_specifier':
      case 'enum_specifier':
        return this.name(node.field('name'), 'type');
      case 'dependent_type':
        return this.type(node.children[0]);
      case 'decltype':
        return b.add({ kind: 'typeOf', of: this.readValue(node.children[0]) });
      default:
        if (/identifier|template/.test(node.type)) return this.name(node, 'type');
        this.readValue(node);
        return UNKNOWN;
    }
  }

  wrap(type: ExprId, layers: readonly SyntaxNode[]): ExprId {
    return layers.reduce((inner, layer, index) => {
      if (isFunctionLayer(layer)) {
        const parameters = (layer.field('parameters')?.children ?? []).map((each) => this.ofParameter(each));
        return this.b.add({ kind: 'signature', parameters, returns: inner });
      }
      this.readValue(layer.field('size'));
      if (!this.isCpp || inner === UNKNOWN || isFunctionLayer(layers[index - 1])) return inner;
      return this.b.builtin(layer.type.includes('array') ? 'array' : 'pointer', inner);
    }, type);
  }

  ofParameter(node: SyntaxNode): ExprId {
    return this.wrap(this.type(node.field('type')), declaratorOf(node.field('declarator')).layers);
  }

  /** A name that may be qualified, looked up in `owner` if there is one. `use` is that of its last part. */
  name(node: SyntaxNode | undefined, use?: Use, owner?: ExprId): ExprId {
    if (!node) return UNKNOWN;
    const { b } = this;
    if (node.type === 'qualified_identifier') {
      const { scopes, last } = qualified(node);
      return this.name(
        last,
        use,
        this.qualifier(scopes, node.field('scope') ? undefined : b.add({ kind: 'root' })),
      );
    }
    if (node.type === 'dependent_name') return this.name(node.children[0], use, owner);
    if (node.type === 'decltype') return this.type(node);
    if (node.type.startsWith('template_')) {
      const args = node.field('arguments')?.children ?? [];
      return b.generic(
        this.name(node.field('name'), use, owner),
        args.map((each) => this.type(each)),
      );
    }
    // A name pasted together in a macro's body is known only once it is expanded.
    if (node.text.includes('#') || node.text === '') return UNKNOWN;
    const site = node.type.endsWith('identifier') ? node : { text: plainName(node), line: node.line };
    if (owner === undefined) return b.name(site, use);
    const member = b.member(owner, site, use);
    if (use !== 'type' || !/^(const_)?(reverse_)?iterator$/.test(node.text)) return member;
    // The library describes a container's iterators by what `begin` returns.
    return b.add({
      kind: 'first',
      options: [member, b.add({ kind: 'typeOf', of: b.invoke(b.instance(owner), 'begin') })],
    });
  }

  qualifier(scopes: readonly SyntaxNode[], start?: ExprId): ExprId | undefined {
    return scopes.reduce((owner, scope) => this.name(scope, 'type', owner), start);
  }
}

export function typeParametersOf(template: SyntaxNode): TypeParameter[] {
  return (template.field('parameters')?.children ?? []).map((node) => {
    const declared = node.type === 'template_template_parameter_declaration' ? node.children.at(-1)! : node;
    const name = declared.type.includes('type_parameter')
      ? (declared.field('name') ?? declared.child('type_identifier'))
      : declaratorOf(declared.field('declarator')).name;
    return { name: name?.text ?? '' };
  });
}
