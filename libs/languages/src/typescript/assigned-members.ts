import { SyntaxKind, type Node } from 'typescript-native/ast';
import * as ts from 'typescript-native/ast/is';
import type { Asking } from './compiler/asking';
import type { Lookup } from './lookup';
import type { Script } from './script';
import type { Declared } from './symbol-table';
import { assignedValue, isAssignment, nodeIndex, plainName, requiredModule, unwrapped } from './syntax';

type Value = Declared | Script;

const MAX_STEPS = 8;
const isScript = (value: Value): value is Script => 'table' in value;

/**
 * Follows the older JavaScript that the compiler no longer types: constructor functions with prototypes,
 * and members added to an object or to `module.exports` after it was made.
 */
export class AssignedMembers {
  constructor(private readonly lookup: Lookup) {}

  *definitionOf(expression: Node, script: Script): Asking<Declared | undefined> {
    return yield* this.definition(yield* this.valueOf(expression, script, 0), 0);
  }

  private *valueOf(expression: Node, script: Script, steps: number): Asking<Value | undefined> {
    if (steps > MAX_STEPS) return undefined;
    const node = unwrapped(expression);
    const specifier = requiredModule(node);
    if (specifier) return this.lookup.project.imported(script, specifier);
    if (node.kind === SyntaxKind.ThisKeyword) return thisAt(node, script);
    if (ts.isNewExpression(node)) {
      return yield* this.definition(yield* this.valueOf(node.expression, script, steps + 1), steps + 1);
    }
    if (ts.isPropertyAccessExpression(node)) {
      if (plainName(node.expression) === 'module' && node.name.text === 'exports') return script;
      const owner = yield* this.valueOf(node.expression, script, steps + 1);
      return node.name.text === 'prototype' ? owner : yield* this.member(owner, node.name.text, steps + 1);
    }
    if (!ts.isIdentifier(node)) return undefined;
    if (node.text === 'exports' && !script.bindings.has('exports')) return script;

    const [place] = this.lookup.placesOf(yield* this.lookup.symbolAt(script, node));
    const declaration = place?.script === script ? this.lookup.project.node(script, place.node) : undefined;
    if (!declaration || script.reassigned.has(node.text)) return undefined;
    const declared = script.table.byNode.get(nodeIndex(declaration));
    if (declared && (declared.members || declared.symbol.kind !== 'constant')) return declared;

    const variable = ts.isBindingElement(declaration) ? declaration.parent.parent : declaration;
    if (!ts.isVariableDeclaration(variable) || !variable.initializer) return undefined;
    const value = yield* this.valueOf(assignedValue(variable.initializer), script, steps + 1);
    if (!ts.isBindingElement(declaration)) return value;
    return yield* this.member(
      value,
      plainName(declaration.propertyName ?? declaration.name) ?? '',
      steps + 1,
    );
  }

  private *member(owner: Value | undefined, name: string, steps: number): Asking<Value | undefined> {
    const exported = owner && isScript(owner) ? yield* this.exported(owner, name, steps) : undefined;
    return exported ?? (yield* this.definition(owner, steps))?.members?.get(name);
  }

  /** A module stands for what it assigns to `module.exports`. */
  private *definition(value: Value | undefined, steps: number): Asking<Declared | undefined> {
    if (!value || !isScript(value)) return value;
    return steps > MAX_STEPS
      ? undefined
      : yield* this.definition(yield* this.exported(value, '', steps), steps + 1);
  }

  private *exported(script: Script, name: string, steps: number): Asking<Value | undefined> {
    const index = script.commonJsExports.get(name);
    const node = index === undefined ? undefined : this.lookup.project.node(script, index);
    const assignment = node && isAssignment(node);
    if (!assignment) return undefined;
    // In `var app = exports = module.exports = {}` the variable is the export.
    let outermost: Node = assignment;
    while (isAssignment(outermost.parent) || ts.isVariableDeclaration(outermost.parent))
      outermost = outermost.parent;
    const declared = script.table.byNode.get(nodeIndex(outermost));
    return declared ?? (yield* this.valueOf(assignedValue(assignment.right), script, steps + 1));
  }
}

/** The owner of the method that holds this `this`, or the constructor function itself. */
function thisAt(node: Node, script: Script): Declared | undefined {
  let holder = node.parent;
  while (!ts.isFunctionExpression(holder) && !ts.isFunctionDeclaration(holder)) {
    if (ts.isSourceFile(holder) || ts.isMethodDeclaration(holder) || ts.isClassLikeDeclaration(holder))
      return undefined;
    holder = holder.parent;
  }
  const declared = script.table.byNode.get(nodeIndex(holder));
  return declared?.symbol.kind === 'method' ? script.table.byKey.get(declared.symbol.parent ?? '') : declared;
}
