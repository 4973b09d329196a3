import { SyntaxKind, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import { UNKNOWN_PATH } from '@seismo/facts/route-names';
import { all, type Asking } from '../compiler/asking';
import type { CompilerSymbol, Lookup } from '../lookup';
import type { Script } from '../script';
import type { Declared } from '../symbol-table';
import {
  assignedValue,
  defaultExportOf,
  isAssignment,
  nodeIndex,
  plainName,
  requiredModule,
  wrapped,
} from '../syntax';

export interface Located {
  script: Script;
  node: Node;
}

/** Where a value is written, as far as names can be followed. */
export interface Origin extends Located {
  /** For a value from a package: `express`, `express.Router`. */
  external?: string;
  /** The last symbol passed on the way. */
  declared?: Declared;
}

const MAX_STEPS = 24;
const MAX_NESTING = 6;

export const beside = ({ script }: Located, node: Node): Located => ({ script, node });

/** Follows values through variables, properties and imports, without running anything. */
export class Tracer {
  constructor(
    private readonly lookup: Lookup,
    /** These count as packages even where the repository holds their sources. */
    private readonly packages: readonly string[],
    private readonly filesRead: Set<string>,
  ) {}

  *origin(located: Located, steps = 0): Asking<Origin> {
    const { script } = located;
    const node = assignedValue(located.node);
    const here = { script, node, declared: script.table.byNode.get(nodeIndex(node)) };
    this.filesRead.add(script.path);
    const next = steps < MAX_STEPS ? yield* this.step(here, steps + 1) : undefined;
    return next ? { ...next, declared: next.declared ?? here.declared } : here;
  }

  /** The text of a string, with a mark for each part that is unknown. */
  *text(located: Located, depth = 0): Asking<string> {
    if (depth > MAX_NESTING) return UNKNOWN_PATH;
    const origin = yield* this.origin(located);
    const { node } = origin;
    if (ts.isStringLiteralLikeNode(node) || ts.isNumericLiteral(node)) return node.text;
    const partText = (part: Node) => this.text(beside(origin, part), depth + 1);
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === SyntaxKind.PlusToken) {
      return (yield* all([partText(node.left), partText(node.right)])).join('');
    }
    if (!ts.isTemplateExpression(node)) return UNKNOWN_PATH;
    const spans = [...node.templateSpans];
    const values = yield* all(spans.map(({ expression }) => partText(expression)));
    return node.head.text + spans.map(({ literal }, index) => values[index] + literal.text).join('');
  }

  /** One string or a list of them. */
  *texts(located: Located | undefined): Asking<string[]> {
    return yield* all((yield* this.elements(located)).map((element) => this.text(element)));
  }

  /** The items of a list, with spread and nested lists opened. Any other value is its own only item. */
  *elements(located: Located | undefined, depth = 0): Asking<Origin[]> {
    if (!located || depth > MAX_NESTING) return [];
    const origin = yield* this.origin(located);
    if (!ts.isArrayLiteralExpression(origin.node)) return [origin];
    const items = [...origin.node.elements].map((item) =>
      beside(origin, ts.isSpreadElement(item) ? item.expression : item),
    );
    return (yield* all(items.map((item) => this.elements(item, depth + 1)))).flat();
  }

  /** A property of an object literal, or an export of a CommonJS module. */
  *property(located: Located | undefined, name: string, steps = 0): Asking<Origin | undefined> {
    const owner = located && (yield* this.origin(located, steps));
    return owner && (yield* this.member(owner, name, steps));
  }

  /** What a function returns last. */
  returned(located: Located): Located | undefined {
    const body = ts.isFunctionLikeDeclaration(located.node)
      ? (located.node as Node & { body?: Node }).body
      : undefined;
    const value =
      body && ts.isBlock(body) ? [...body.statements].findLast(ts.isReturnStatement)?.expression : body;
    return value && beside(located, value);
  }

  private *step(here: Located, steps: number): Asking<Origin | undefined> {
    const { script, node } = here;
    const follow = (next: Node) => this.origin(beside(here, next), steps);
    const specifier = requiredModule(node, true);
    if (specifier) return yield* this.module(here, specifier, steps);
    if (ts.isAwaitExpression(node) || ts.isExportAssignment(node)) return yield* follow(node.expression);
    if (ts.isIdentifier(node)) {
      const imported = script.bindings.get(node.text) === 1 ? script.importedNames.get(node.text) : undefined;
      if (imported && !imported.isRequired && this.isPackage(script, imported.specifier)) {
        const { specifier: name, exported = 'default' } = imported;
        return { ...here, external: exported === 'default' ? name : `${name}.${exported}` };
      }
      return yield* this.declaration(yield* this.lookup.symbolAt(script, node), steps);
    }
    if (ts.isPropertyAccessExpression(node) || ts.isQualifiedName(node)) {
      const [owner, name] = ts.isQualifiedName(node) ? [node.left, node.right] : [node.expression, node.name];
      const member = yield* this.property(beside(here, owner), name.text, steps);
      return member ?? (yield* this.declaration(yield* this.lookup.symbolAt(script, name), steps));
    }
    if (ts.isShorthandPropertyAssignment(node)) {
      return yield* this.declaration(
        yield* this.lookup.symbolOf(script, script.held.get(nodeIndex(node))!),
        steps,
      );
    }
    if (ts.isBindingElement(node)) {
      const name = plainName(node.propertyName ?? node.name) ?? '';
      const held = script.held.get(nodeIndex(node));
      const member = yield* this.property(beside(here, node.parent.parent), name, steps);
      return member ?? (held && (yield* this.declaration(yield* this.lookup.symbolOf(script, held), steps)));
    }
    const holdsValue =
      ts.isVariableDeclaration(node) ||
      ts.isPropertyDeclaration(node) ||
      ts.isPropertyAssignment(node) ||
      ts.isEnumMember(node);
    const value = holdsValue && (node.initializer ?? this.onlyAssignment(script, plainName(node.name)));
    return value ? yield* follow(value) : undefined;
  }

  private *declaration(symbol: CompilerSymbol | undefined, steps: number): Asking<Origin | undefined> {
    const located = (found: CompilerSymbol | undefined) =>
      this.lookup.placesOf(found).flatMap(({ script, node: index }) => {
        const node = this.lookup.project.node(script, index);
        return node && !ts.isTypeAliasDeclaration(node) ? [{ script, node }] : [];
      })[0];
    // The compiler takes a required name for an import, but loses it at a package or at `module.exports = x`.
    let place = located(symbol);
    if (!place || !(ts.isVariableDeclaration(place.node) || ts.isBindingElement(place.node))) {
      place = located(yield* this.lookup.unaliased(symbol));
    }
    return place && (yield* this.origin(place, steps));
  }

  private *module(here: Located, specifier: string, steps: number): Asking<Origin | undefined> {
    if (this.isPackage(here.script, specifier)) return { ...here, external: specifier };
    const script = this.lookup.project.imported(here.script, specifier);
    const source = script && this.lookup.project.source(script);
    if (!source) return undefined;
    return (
      (yield* this.commonJsExport(script, '', steps)) ?? (yield* this.origin({ script, node: source }, steps))
    );
  }

  private *member(owner: Origin, name: string, steps: number): Asking<Origin | undefined> {
    const { script, node, external } = owner;
    if (external) return { script, node, external: name === 'default' ? external : `${external}.${name}` };
    if (ts.isSourceFile(node)) {
      const exported = name === 'default' ? defaultExportOf(node) : undefined;
      return yield* exported
        ? this.origin({ script, node: exported }, steps)
        : this.commonJsExport(script, name, steps);
    }
    if (!ts.isObjectLiteralExpression(node)) return undefined;
    const property = [...node.properties].findLast(
      (each) => !ts.isSpreadAssignment(each) && plainName(each.name) === name,
    );
    return property && (yield* this.origin({ script, node: property }, steps));
  }

  private *commonJsExport(script: Script, name: string, steps: number): Asking<Origin | undefined> {
    const index = script.commonJsExports.get(name);
    const node = index === undefined ? undefined : this.lookup.project.node(script, index);
    if (!node) return undefined;
    const origin = yield* this.origin({ script, node }, steps);
    return { ...origin, declared: origin.declared ?? script.table.byNode.get(nodeIndex(node)) };
  }

  /** The value of a variable or field that is declared bare and assigned in one place. */
  private onlyAssignment(script: Script, name: string | undefined): Node | undefined {
    const [site, ...others] = script.sites.filter((each) => each.role === 'write' && each.name === name);
    const node = site && others.length === 0 ? this.lookup.project.node(script, site.node) : undefined;
    return node && isAssignment(wrapped(site?.form === 'member' ? node.parent : node).parent)?.right;
  }

  private isPackage(script: Script, specifier: string): boolean {
    return this.packages.includes(specifier) || this.lookup.project.isExternal(script, specifier);
  }
}
