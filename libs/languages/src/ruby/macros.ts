import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import { docBefore } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { DeclarationReader } from './declarations';
import type { Context } from './expressions';
import { readRequire } from './requires';
import { configuredBases, readConfiguredHelpers } from './rspec';
import { calledName, literalText, positionalArguments } from './syntax';

/** A block in a class's body runs on an instance (a callback or a test), unless it is given to one of these. */
const CLASS_BLOCKS =
  /^(included|extended|prepended|class_eval|with_options|(default_)?scope|has_\w+|belongs_to)$/;
const EXAMPLE_GROUPS = /^([fx]?(describe|context)|feature|shared_examples(_for)?|shared_context)$/;

/** Reads the calls that declare things: mixins, attributes, visibility, and groups of examples. */
export class RubyReader extends DeclarationReader {
  protected override declaration(node: SyntaxNode): ExprId | undefined {
    const isCall = node.type === 'call';
    if (isCall) {
      readRequire(this.b, node);
      readConfiguredHelpers(this.b, node);
    }
    const receiver = node.field('receiver')?.text ?? 'self';
    const isMacro =
      (isCall || node.type === 'identifier') && !this.context.method && /^(self|RSpec)$/.test(receiver);
    return isMacro && this.macro(node, isCall ? calledName(node) : node.text)
      ? UNKNOWN
      : super.declaration(node);
  }

  protected blockContext(call: SyntaxNode): Partial<Context> {
    const { self, method } = this.context;
    const name = calledName(call);
    const runsOnInstance =
      name === 'define_method' || (!method && !call.field('receiver') && !CLASS_BLOCKS.test(name));
    return self === 'class' && runsOnInstance ? { self: 'instance' } : {};
  }

  /** Whether the call has been read in full. */
  private macro(node: SyntaxNode, name: string): boolean {
    const args = positionalArguments(node);
    const names = args.flatMap((argument) => literalText(argument) ?? []);
    const block = node.field('block');
    if (block && EXAMPLE_GROUPS.test(name) && /_(spec|test)\.rb$/.test(this.b.facts.path))
      this.exampleGroup(node, args[0], block);
    else if (!this.context.owner) {
      if (name === 'include' && this.b.scope === 0)
        for (const { text } of args) this.b.note('included', text);
      return false;
    } else if (/^(private|protected|public|module_function)$/.test(name) && !args.length) {
      Object.assign(this.section, {
        isPrivate: name === 'private',
        isShared: this.section.isShared || name === 'module_function',
      });
    } else if (name === 'module_function') this.shareNamed(node, names);
    else if (name === 'include' || name === 'prepend' || name === 'extend') return this.mixIn(name, args);
    else if (/^attr_(reader|writer|accessor)$/.test(name))
      for (const each of names) this.attribute(node, each);
    else if (name === 'alias_method') this.alias(node, names[0], names[1]);
    else if (name === 'class_methods' && block)
      this.inSection({ isStatic: true }, () => this.read(block.field('body')));
    else if (
      /^(let!?|subject!?|define_method)$/.test(name) &&
      block &&
      (names[0] || name.startsWith('subject'))
    ) {
      this.blockMethod(node, names[0] ?? 'subject', block, name !== 'define_method');
    } else return false;
    return true;
  }

  /** A later mixin comes before an earlier one, and all before the superclass. */
  private mixIn(how: string, modules: readonly SyntaxNode[]): boolean {
    if (this.context.self !== 'class') return false;
    const body = this.b.facts.scopes[this.context.owner!.scope]!;
    const relation = how === 'extend' || this.section.isStatic ? 'static' : undefined;
    if (modules[0]?.type === 'self') this.section.isShared = true;
    else
      (body.bases ??= []).unshift(
        ...modules.map((module) => ({ type: this.read(module), relation }) as const),
      );
    return true;
  }

  private shareNamed(node: SyntaxNode, names: readonly string[]): void {
    for (const method of node.parent?.childrenOf('method') ?? []) {
      const id = this.b.declarationAt(method);
      if (id !== undefined && names.includes(method.field('name')?.text ?? '')) this.share(node, id);
    }
  }

  private attribute(node: SyntaxNode, name: string): void {
    const { b } = this;
    const shared = {
      kind: 'property',
      role: 'function',
      static: this.section.isStatic || undefined,
    } as const;
    const input = {
      name,
      signature: `${calledName(node)} :${name}`,
      doc: docBefore(node),
      exported: !this.section.isPrivate,
    };
    if (calledName(node) === 'attr_writer')
      return void this.member(node, { ...shared, ...input, name: `${name}=` });
    const standsFor = this.member(node, { ...shared, ...input }, () =>
      b.returns(b.member(b.self(shared.static ? 'selfType' : 'self'), `@${name}`)),
    );
    if (calledName(node) === 'attr_accessor')
      this.member(node, { ...shared, name: `${name}=`, hidden: true, standsFor });
  }

  private blockMethod(node: SyntaxNode, name: string, block: SyntaxNode, isHidden: boolean): void {
    this.member(node, { name, kind: 'method', hidden: isHidden || undefined }, () => {
      const lambda =
        this.b.facts.expressions[this.block(block, block.field('parameters'), { self: 'instance' })];
      if (lambda?.kind === 'lambda') this.b.returns(lambda.result ?? UNKNOWN);
    });
  }

  /** As in RSpec itself, a group is a subclass of the group around it. */
  private exampleGroup(node: SyntaxNode, subject: SyntaxNode | undefined, block: SyntaxNode): void {
    const { b } = this;
    const described = this.read(subject);
    const outer = this.context.owner && b.self('selfType');
    b.declare(node, { name: `examples at ${node.start}`, kind: 'class', hidden: true }, (_, body) => {
      body.bases = (outer === undefined ? configuredBases(b, node) : [outer]).map((type) => ({ type }));
      this.typeBody('', () => {
        if (subject?.type === 'constant' || subject?.type === 'scope_resolution') {
          const supply = (name: string, value: ExprId): unknown =>
            this.member(node, { name, kind: 'method', hidden: true, values: [value] });
          supply('described_class', described);
          if (subject.text.endsWith('Helper')) supply('helper', b.instance(described));
          if (!block.field('body')?.children.some((each) => calledName(each) === 'subject'))
            supply('subject', b.instance(described));
        }
        this.read(block.field('body'));
      });
    });
  }
}
