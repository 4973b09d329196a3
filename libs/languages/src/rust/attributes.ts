import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';

/** `#[test]`, `#[tokio::test]`, `#[bench]` and the attributes of the common test crates. */
const TEST_ATTRIBUTE = /^(\w+::)*(test|bench|rstest|test_case|quickcheck|proptest|wasm_bindgen_test)$/;

/** An item with the outer attributes written above it. */
export class Item {
  constructor(
    readonly node: SyntaxNode,
    private readonly attributes: readonly SyntaxNode[],
  ) {}

  /** Documentation may stand above, between or below the attributes. */
  get doc(): string | undefined {
    return [...this.attributes, this.node].flatMap((node) => docBefore(node) ?? []).join('\n') || undefined;
  }

  get isPublic(): boolean {
    return this.node.child('visibility_modifier') !== undefined;
  }

  get isTest(): boolean {
    return this.attributes.some((item) => TEST_ATTRIBUTE.test(nameOf(item) ?? ''));
  }

  attribute(name: string): SyntaxNode | undefined {
    return this.attributesNamed(name)[0];
  }

  attributesNamed(name: string): SyntaxNode[] {
    return this.attributes.filter((item) => nameOf(item) === name);
  }
}

const nameOf = (item: SyntaxNode): string | undefined => item.child('attribute')?.children[0]?.text;

export function itemsOf(nodes: readonly SyntaxNode[]): Item[] {
  const items: Item[] = [];
  let attributes: SyntaxNode[] = [];
  for (const node of nodes) {
    if (node.type === 'attribute_item') attributes.push(node);
    else if (node.type !== 'inner_attribute_item') {
      items.push(new Item(node, attributes));
      attributes = [];
    }
  }
  return items;
}
