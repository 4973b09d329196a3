const NONE: readonly never[] = [];

/** A node of a syntax tree in plain JavaScript, so that reading it never calls into WebAssembly. */
export class SyntaxNode {
  /** The named children, without comments. */
  children: readonly SyntaxNode[] = NONE;
  /** The anonymous children: keywords and operators. Brackets and separators are left out. */
  tokens: readonly SyntaxNode[] = NONE;
  /** The id of its expression, once an extractor has remembered it. */
  expression = -1;

  constructor(
    readonly source: Source,
    readonly type: string,
    /** The field that it fills in its parent. */
    readonly fieldName: string | undefined,
    readonly parent: SyntaxNode | undefined,
    /** Offsets in the text, in UTF-16 units. */
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  /** From 1. */
  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  field(name: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.fieldName === name) return child;
    for (const token of this.tokens) if (token.fieldName === name) return token;
    return undefined;
  }

  fields(name: string): SyntaxNode[] {
    return this.children.filter((child) => child.fieldName === name);
  }

  child(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  childrenOf(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  hasToken(type: string): boolean {
    return this.tokens.some((token) => token.type === type);
  }

  ancestor(...types: string[]): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !types.includes(node.type)) node = node.parent;
    return node;
  }

  /** Every named node of these types below this one, in source order. */
  descendants(...types: string[]): SyntaxNode[] {
    const found: SyntaxNode[] = [];
    const visit = (node: SyntaxNode): void => {
      for (const child of node.children) {
        if (types.includes(child.type)) found.push(child);
        visit(child);
      }
    };
    visit(this);
    return found;
  }
}

export class Source {
  /** In source order. */
  readonly comments: SyntaxNode[] = [];
  private readonly lineStarts = [0];
  private lastLine = 1;

  constructor(
    readonly text: string,
    /** Parses code that the grammar left as tokens, such as a macro's arguments, as if it stood at `offset`. */
    readonly fragment: (code: string, offset: number) => SyntaxNode | undefined = () => undefined,
  ) {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) this.lineStarts.push(at + 1);
  }

  lineAt(offset: number): number {
    const { lineStarts, lastLine } = this;
    // Extractors read in source order, so most questions are about the same line as the last.
    if (lineStarts[lastLine - 1]! <= offset && offset < (lineStarts[lastLine] ?? Infinity)) return lastLine;
    return (this.lastLine = countWhile(lineStarts, (start) => start <= offset));
  }
}

/** The length of the sorted list's first run of items that pass the test. */
export function countWhile<T>(sorted: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(sorted[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
