import type { Tree } from 'web-tree-sitter';
import { SyntaxNode, type Source } from './node';

/*
 * Reads a tree straight from WebAssembly memory, because the public cursor makes six calls into WebAssembly
 * for each node and costs more than parsing. The offsets are those of tree-sitter's `Subtree` and
 * `TSLanguage` structs. web-tree-sitter is pinned, and a test compares this with the cursor for every grammar.
 */
const INLINE = { symbol: 1, padding: 6, size: 7, isInline: 1, visible: 2, named: 4, extra: 8 };
const HEAP = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 };
const LANGUAGE = { aliasLength: 36, fieldSlices: 64, fieldEntries: 68, metadata: 72, aliases: 84 };
const SLOT_SIZE = 8;
const METADATA_SIZE = 3;

const PUNCTUATION = new Set(['(', ')', '[', ']', '{', '}', ',', ';', '"', "'", '\n']);

export interface Copy {
  root: SyntaxNode;
  /** The first syntax error. */
  broken?: SyntaxNode;
  /** The first node whose children were left out. */
  tooDeep?: SyntaxNode;
}

export class TreeCopier {
  private readonly bytes: Uint8Array;
  private readonly shorts: Uint16Array;
  private readonly words: Uint32Array;
  private readonly types: readonly string[];
  private readonly fields: readonly (string | null)[];
  private readonly language: number;
  private broken?: SyntaxNode;
  private tooDeep?: SyntaxNode;

  constructor(
    private readonly tree: Tree,
    { buffer }: { buffer: ArrayBuffer },
    private readonly source: Source,
    /** Where the parsed code stands in the source. */
    private readonly offset: number,
    private readonly maxDepth: number,
  ) {
    this.bytes = new Uint8Array(buffer);
    this.shorts = new Uint16Array(buffer);
    this.words = new Uint32Array(buffer);
    this.types = tree.language.types;
    this.fields = tree.language.fields;
    this.language = addressOf(tree.language);
  }

  copy(): Copy {
    const { source, tree } = this;
    const root = new SyntaxNode(source, tree.rootNode.type, undefined, undefined, 0, source.text.length);
    const subtree = this.word(addressOf(tree));
    if (!(subtree & INLINE.isInline)) this.copyChildren(subtree, 0, root, 0, 1);
    return {
      root,
      broken: root.type === 'ERROR' ? (this.broken ?? root) : this.broken,
      tooDeep: this.tooDeep,
    };
  }

  /** A hidden rule's children go to its parent, and fill the field that it fills. `position` is in bytes. */
  private copyChildren(
    subtree: number,
    position: number,
    parent: SyntaxNode,
    inherited: number,
    depth: number,
  ): void {
    const { bytes, language } = this;
    const count = this.word(subtree + HEAP.childCount);
    const production = count && this.short(subtree + HEAP.production);
    const aliasLength = production && this.short(language + LANGUAGE.aliasLength);
    const aliases = aliasLength && this.word(language + LANGUAGE.aliases) + 2 * production * aliasLength;
    let index = 0;
    for (let slot = subtree - count * SLOT_SIZE; slot < subtree; slot += SLOT_SIZE) {
      const child = bytes[slot]! & INLINE.isInline ? 0 : this.word(slot);
      // The flags of a subtree on the heap are the same, without the first.
      const flags = child ? bytes[child + HEAP.flags]! << 1 : bytes[slot]!;
      const start = position + (child ? this.word(child + HEAP.padding) : bytes[slot + INLINE.padding]!);
      const before = position;
      position = start + (child ? this.word(child + HEAP.size) : bytes[slot + INLINE.size]!);

      const isExtra = flags & INLINE.extra;
      const alias = isExtra || !aliases ? 0 : this.short(aliases + 2 * index);
      const field = isExtra ? 0 : (production && this.fieldAt(production, index)) || inherited;
      if (!isExtra) index++;
      if (!alias && !(flags & INLINE.visible)) {
        if (child) this.copyChildren(child, before, parent, field, depth);
        continue;
      }
      const symbol = alias || (child ? this.short(child + HEAP.symbol) : bytes[slot + INLINE.symbol]!);
      const isNamed = alias
        ? bytes[this.word(language + LANGUAGE.metadata) + alias * METADATA_SIZE + 1]
        : flags & INLINE.named;
      const node = this.add(parent, symbol, !!isNamed, field, start, position);
      if (!node || !child) continue;
      if (depth < this.maxDepth) this.copyChildren(child, before, node, 0, depth + 1);
      else this.tooDeep ??= node;
    }
  }

  /** Returns the node if its children are wanted. */
  private add(
    parent: SyntaxNode,
    symbol: number,
    isNamed: boolean,
    field: number,
    start: number,
    end: number,
  ): SyntaxNode | undefined {
    const { source, offset } = this;
    const type = this.types[symbol] || 'ERROR';
    if (!isNamed && type.length === 1 && PUNCTUATION.has(type)) return undefined;
    const node = new SyntaxNode(
      source,
      type,
      this.fields[field] ?? undefined,
      parent,
      offset + (start >> 1),
      offset + (end >> 1),
    );
    if (!isNamed) parent.tokens = withNode(parent.tokens, node);
    else if (!type.endsWith('comment')) {
      parent.children = withNode(parent.children, node);
      if (type === 'ERROR') this.broken ??= node;
      return node;
    }
    // A fragment's comments are listed already.
    else if (node.start > (source.comments.at(-1)?.start ?? -1)) source.comments.push(node);
    return undefined;
  }

  private fieldAt(production: number, index: number): number {
    const slices = this.word(this.language + LANGUAGE.fieldSlices);
    if (!slices) return 0;
    const first = this.word(this.language + LANGUAGE.fieldEntries) + 4 * this.short(slices + 4 * production);
    const end = first + 4 * this.short(slices + 4 * production + 2);
    // An entry is a field's id, a child's index, and whether the field lies deeper.
    for (let entry = first; entry < end; entry += 4) {
      if (this.bytes[entry + 2] === index && !this.bytes[entry + 3]) return this.short(entry);
    }
    return 0;
  }

  private word(address: number): number {
    return this.words[address >>> 2]!;
  }

  private short(address: number): number {
    return this.shorts[address >>> 1]!;
  }
}

function addressOf(wrapper: object): number {
  return Reflect.get(wrapper, 0) as number;
}

/** Childless nodes share one empty list. */
function withNode(list: readonly SyntaxNode[], node: SyntaxNode): readonly SyntaxNode[] {
  if (!list.length) return [node];
  (list as SyntaxNode[]).push(node);
  return list;
}
