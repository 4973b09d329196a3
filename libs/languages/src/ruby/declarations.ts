import { posix } from 'node:path';
import { UNKNOWN, type DeclarationId, type ExprId } from '@seismo/facts/expression';
import type { Declaration } from '@seismo/facts/file-facts';
import type { DeclarationInput } from '../syntax/builder';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { signatureOf } from '../syntax/signature';
import { ExpressionReader } from './expressions';
import { constantNamed } from './syntax';
import { documentedType } from './yard';

/** Opening one of these adds to the built-in class. */
const CORE_CLASSES = new Set([
  'Object',
  'String',
  'Symbol',
  'Integer',
  'Float',
  'Array',
  'Hash',
  'Enumerable',
]);

/** What a class's body has said about the methods that follow. */
export interface Section {
  isPrivate?: boolean;
  /** `class << self`. */
  isStatic?: boolean;
  /** `module_function` or `extend self`: each method can be called on the module too. */
  isShared?: boolean;
}

export abstract class DeclarationReader extends ExpressionReader {
  protected section: Section = {};
  private readonly fields = new Map<string, Declaration>();

  protected declaration(node: SyntaxNode): ExprId | undefined {
    const [first, second] = node.children;
    if (node.type === 'class' || node.type === 'module')
      this.type(node, first, node.field('superclass')?.children[0], node);
    else if (node.type === 'method' || node.type === 'singleton_method') this.method(node);
    else if (node.type === 'singleton_class')
      this.inSection({ isStatic: true }, () => this.read(node.field('body')));
    else if (node.type === 'alias')
      this.alias(node, first?.text.replace(':', ''), second?.text.replace(':', ''));
    else if (node.type === 'assignment' && first?.type === 'constant') this.constant(node, first, second);
    else return undefined;
    return UNKNOWN;
  }

  protected inSection(section: Section, read: () => unknown): void {
    const outer = this.section;
    this.section = section;
    read();
    this.section = outer;
  }

  /** Reads the body of a class, a module or anything that acts as one. */
  protected typeBody(name: string, read: () => unknown): void {
    const owner = { name, scope: this.b.scope };
    this.inContext({ self: 'class', owner, method: undefined }, () => this.inSection({}, read));
  }

  private type(
    node: SyntaxNode,
    name: SyntaxNode | undefined,
    superclass: SyntaxNode | undefined,
    block?: SyntaxNode,
  ): void {
    const { b } = this;
    const path = name?.text.split('::') ?? [];
    const own = path.pop() ?? '';
    const readBody = (): void =>
      this.inContext({ locals: new Set() }, () => this.typeBody(own, () => this.read(block?.field('body'))));
    if (CORE_CLASSES.has(own) && !path.length && b.scope === 0) {
      return b.extension(own, (scope) => {
        scope.target = b.builtin(own);
        readBody();
      });
    }
    // In `class Base < Base`, the second is an outer one.
    const base =
      superclass?.text === own && !path.length ? constantNamed(b, `::${own}`) : this.read(superclass);
    const fileName = posix.parse(b.facts.path).name.replaceAll('_', '');
    const input: DeclarationInput = {
      name: [...path.filter(Boolean), own].join('.'),
      kind: 'class',
      signature: `${node.type === 'module' ? 'module' : 'class'} ${name?.text}${/^[\w:]+$/.test(superclass?.text ?? '') ? ` < ${superclass!.text}` : ''}`,
      doc: docBefore(node),
      partial: true,
      reopens: fileName !== own.toLowerCase() || undefined,
      static: true,
      scope: this.namespaceFor(node, path),
    };
    b.declare(node, input, (declaration, body) => {
      declaration.symbol.name = own;
      body.bases = base === UNKNOWN ? [] : [{ type: base }];
      readBody();
    });
  }

  /** `class A::B` puts `B` in `A`, which may be declared nowhere, without bringing `A`'s constants into sight. */
  private namespaceFor(node: SyntaxNode, path: readonly string[]): number {
    const { b } = this;
    return path.reduce((scope, name) => {
      if (!name) return 0;
      const input = { name, kind: 'class', partial: true, reopens: true, hidden: true } as const;
      return b.facts.declarations[b.within(scope, () => b.declare(node.children[0]!, input))]!.body!;
    }, this.context.owner?.scope ?? 0);
  }

  private constant(node: SyntaxNode, name: SyntaxNode, value: SyntaxNode | undefined): void {
    if (value && /^(Struct\.new|Data\.define|Class\.new|Module\.new)\b/.test(value.text)) {
      const superclass = value.text.startsWith('Class') ? value.field('arguments')?.children[0] : undefined;
      return this.type(node, name, superclass, value.field('block'));
    }
    const scope = this.context.owner?.scope ?? 0;
    const input = {
      name: name.text,
      signature: name.text,
      doc: docBefore(node),
      static: true,
      scope,
    } as const;
    this.b.declare(node, { ...input, kind: 'constant' }, (declaration) => {
      declaration.values = [this.read(value)];
    });
  }

  private method(node: SyntaxNode): void {
    const { b } = this;
    const name = node.field('name')?.text ?? '';
    const object = node.field('object');
    const isStatic = !!object || !!this.section.isStatic;
    const parameters = node.field('parameters');
    const written = parameters?.children ?? [];
    const wrapper = node.parent?.type === 'argument_list' ? node.parent.parent : undefined;
    const doc = docBefore(wrapper ?? node);
    const header = signatureOf(parameters ?? node.field('name') ?? node, {
      omit: written.map((each) => each.field('value')),
    });
    const input: DeclarationInput = {
      name,
      kind: this.context.owner ? 'method' : 'function',
      role: name === 'initialize' ? 'constructor' : 'function',
      signature: `def ${object ? 'self.' : ''}${name}${parameters ? header.replace(/^(?!\()/, ' ') : ''}`,
      doc,
      exported: !((this.section.isPrivate && !object) || wrapper?.text.startsWith('private')),
      static: isStatic || undefined,
      // `def object.name` defines a method that no class has.
      scope:
        object && object.type !== 'self' && object.text !== this.context.owner?.name
          ? b.open({ kind: 'block' })
          : undefined,
    };
    if (input.scope !== undefined) b.scope = b.currentScope.parent!;
    const self = isStatic ? 'class' : this.context.owner ? 'instance' : 'main';
    const id = this.member(node, input, (declaration) =>
      this.inContext({ self, method: name, locals: new Set() }, () => {
        for (const parameter of written) {
          const local = (parameter.field('name') ?? parameter).text;
          this.read(parameter.field('value'));
          this.context.locals.add(local);
          const type = documentedType(b, doc, 'param', local);
          const label = parameter.type === 'keyword_parameter' ? local : '';
          b.parameter({
            name: local,
            type,
            label,
            optional: true,
            variadic: parameter.type.includes('splat') || undefined,
          });
        }
        declaration.type = documentedType(b, doc, 'return');
        b.returns(this.read(node.field('body')));
      }),
    );
    if (this.section.isShared && !isStatic) this.share(node, id);
  }

  /** Declares a member of the enclosing class, or of `Object` outside any. */
  protected member(
    node: SyntaxNode,
    input: DeclarationInput,
    fill?: (declaration: Declaration) => void,
  ): DeclarationId {
    const { b } = this;
    const scope = this.context.owner?.scope ?? (this.topLevel ??= this.openTopLevel());
    return b.declare(node, { ...input, scope: input.scope ?? scope }, fill);
  }

  private topLevel: number | undefined;

  private openTopLevel(): number {
    const { b } = this;
    return b.within(0, () => b.within({ kind: 'extension', target: b.builtin('Object') }, () => b.scope));
  }

  /** Lets an instance method be called on its module. */
  protected share(node: SyntaxNode, standsFor: DeclarationId): void {
    const { symbol, type, values } = this.b.facts.declarations[standsFor]!;
    this.member(node, {
      name: symbol.name,
      kind: 'method',
      hidden: true,
      static: true,
      standsFor,
      type,
      values,
    });
  }

  protected alias(node: SyntaxNode, name: string | undefined, original: string | undefined): void {
    const { b } = this;
    if (!name || !original) return;
    const isStatic = this.section.isStatic || undefined;
    this.member(
      node,
      { name, kind: 'method', signature: `alias ${name} ${original}`, static: isStatic },
      () =>
        b.returns(
          b.call(b.member(b.self(isStatic ? 'selfType' : 'self'), { text: original, line: node.line })),
        ),
    );
  }

  protected assignField(target: SyntaxNode, value: ExprId): void {
    const { owner, self } = this.context;
    if (!owner) return;
    const isStatic = self === 'class' || target.type === 'class_variable';
    const key = `${owner.scope} ${isStatic} ${target.text}`;
    if (!this.fields.has(key)) {
      const input = {
        name: target.text,
        kind: 'property',
        exported: false,
        static: isStatic || undefined,
      } as const;
      const hidden = this.b.facts.declarations[this.b.facts.scopes[owner.scope]!.owner ?? -1]?.hidden;
      this.fields.set(key, this.b.facts.declarations[this.member(target, { ...input, hidden })]!);
    }
    (this.fields.get(key)!.values ??= []).push(value);
    this.field(target, 'write');
  }
}
