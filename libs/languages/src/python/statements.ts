import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import { docBefore, leadingDoc } from '../syntax/comments';
import type { SyntaxNode } from '../syntax/node';
import { readType, typeArgumentsOf } from './annotations';
import { Definitions } from './definitions';
import { ExpressionReader } from './expressions';
import { TEST_FILE } from './fixtures';
import { docstringOf, lastName, stringsIn } from './strings';
import { Variables } from './variables';

const EXITS = new Set(['return_statement', 'raise_statement', 'continue_statement']);
const ALIAS_HEADS =
  /^(Union|Optional|Callable|Annotated|Type|type|list|List|dict|Dict|tuple|Tuple|Sequence|Iterable|Mapping)$/;

export function extractModule(root: SyntaxNode, b: FactsBuilder): void {
  new Statements(b).block(root);
  const { facts } = b;
  facts.doc = docstringOf(root.children[0]) ?? leadingDoc(root);
  facts.holdsTests =
    TEST_FILE.test(facts.path) &&
    facts.declarations.some(
      ({ symbol, role }) => (role === 'type' ? /Test/ : /^test/).test(symbol.name) && role !== 'variable',
    );
}

class Statements {
  private readonly variables: Variables;
  private readonly reader: ExpressionReader;
  private readonly definitions: Definitions;

  constructor(private readonly b: FactsBuilder) {
    this.variables = new Variables(b);
    this.reader = new ExpressionReader(b, this.variables);
    this.definitions = new Definitions(this.reader, this.variables, (block) => this.block(block));
  }

  /** Returns whether control may leave by the block's end. */
  block(node: SyntaxNode | undefined): boolean {
    for (const statement of node?.children ?? []) this.statement(statement);
    return !EXITS.has(node?.children.at(-1)?.type ?? '');
  }

  private statement(node: SyntaxNode): void {
    const { b, reader, variables } = this;
    switch (node.type) {
      case 'function_definition':
      case 'class_definition':
      case 'decorated_definition':
        return this.definitions.read(node);
      case 'import_statement':
      case 'import_from_statement':
        return this.import(node);
      case 'assignment':
        return void this.assignment(node);
      case 'augmented_assignment':
        return this.augmentedAssignment(node);
      case 'type_alias_statement':
        return this.alias(node, node.field('left')?.children[0], node.field('right'));
      case 'return_statement':
        return b.returns(node.children[0] ? reader.read(node.children[0]) : b.literal('None'));
      case 'global_statement':
      case 'nonlocal_statement':
        return node.children.forEach(({ text }) => variables.frame?.globals.add(text));
      case 'assert_statement':
        reader.read(node);
        return this.narrow(node.children[0], true);
      case 'if_statement':
        return this.conditional([node, ...node.fields('alternative')]);
      case 'for_statement':
        reader.assign(node.field('left'), reader.elementOf(reader.read(node.field('right'))));
        return this.loop(node);
      case 'while_statement':
        reader.read(node.field('condition'));
        return this.loop(node);
      case 'try_statement':
        return this.try(node);
      case 'match_statement':
        return this.match(node);
      case 'with_item':
        return this.aliased(node.field('value'), (value) =>
          reader.through(reader.through(reader.read(value), '__aenter__'), '__enter__'),
        );
      case 'future_import_statement':
        return;
      case 'expression_statement':
      case 'with_statement':
      case 'with_clause':
      case 'else_clause':
      case 'finally_clause':
      case 'block':
      case 'ERROR':
        return void this.block(node);
      default:
        reader.read(node);
    }
  }

  private import(node: SyntaxNode): void {
    const { b } = this;
    const from = node.field('module_name')?.text.replace(/\s/g, '');
    if (node.child('wildcard_import')) b.import(node, { from, path: [], wildcard: true, exported: true });
    for (const item of node.fields('name')) {
      const name = (item.field('name') ?? item).text;
      const alias = item.field('alias')?.text;
      const [top] = name.split('.');
      if (from !== undefined) b.import(item, { from, path: [name], as: alias ?? name, exported: true });
      else if (alias) b.import(item, { from: name, path: [], as: alias, exported: true });
      else {
        b.import(item, { from: top, path: [], as: top, exported: true });
        if (top !== name) b.import(item, { from: name, path: [] });
      }
    }
  }

  private assignment(node: SyntaxNode): ExprId {
    const { b, reader } = this;
    const [left, annotation, right] = [node.field('left'), node.field('type'), node.field('right')];
    if (b.scope === 0 && left?.type === 'identifier' && right) {
      if (left.text === '__all__')
        b.facts.exports = right.children.every(({ type }) => type === 'string')
          ? stringsIn(right)
          : undefined;
      if (lastName(right.field('function')) === 'TypeVar') this.typeVariable(left.text, right);
      const isApplied = right.type === 'subscript' && ALIAS_HEADS.test(lastName(right.field('value')));
      if (isApplied || annotation?.text.endsWith('TypeAlias'))
        return (this.alias(node, left, right), UNKNOWN);
    }
    const written = annotation && readType(annotation, reader);
    const mayBeDescriptor = b.currentScope.kind === 'type' && right?.type === 'call' && written !== undefined;
    const type = mayBeDescriptor ? this.throughDescriptor(written) : written;
    const value = right?.type === 'assignment' ? this.assignment(right) : reader.read(right);
    reader.assign(left, value, type);
    return value;
  }

  /** The type that reading a class attribute gives, which is its `__get__`'s result if it has one. */
  private throughDescriptor(type: ExprId): ExprId {
    const { b } = this;
    const attribute = b.instance(type);
    const got = b.call(b.member(attribute, '__get__'), [b.self(), UNKNOWN]);
    return b.add({ kind: 'typeOf', of: b.add({ kind: 'first', options: [got, attribute] }) });
  }

  private augmentedAssignment(node: SyntaxNode): void {
    const left = node.field('left');
    if (left?.text === '__all__') this.b.facts.exports = undefined;
    this.reader.read(node.field('right'));
    this.b.markUse(this.reader.read(left), 'write');
  }

  private typeVariable(name: string, call: SyntaxNode): void {
    const bound = call.field('arguments')?.children.find((arg) => arg.field('name')?.text === 'bound');
    const bounds = bound && [readType(bound.field('value'), this.reader)];
    (this.b.currentScope.typeParameters ??= []).push({ name, bounds });
  }

  private alias(node: SyntaxNode, head: SyntaxNode | undefined, value: SyntaxNode | undefined): void {
    const name = (head?.children[0] ?? head)?.text;
    if (!head || !name) return;
    const input = { name, signature: `type ${name}`, doc: docBefore(node), exported: !name.startsWith('_') };
    this.b.declare(node, { ...input, kind: 'type', role: 'alias' }, (declaration, scope) => {
      scope.typeParameters = typeArgumentsOf(head).map(({ text }) => ({ name: text }));
      declaration.type = readType(value, this.reader);
    });
  }

  private conditional(clauses: readonly SyntaxNode[]): void {
    const conditions = clauses.map((clause) => clause.field('condition'));
    this.reader.read(conditions[0]);
    const alternatives = clauses.map((clause, i) => () => {
      if (i > 0) this.narrow(conditions[0], false);
      if (i > 0) this.reader.read(conditions[i]);
      this.narrow(conditions[i], true);
      return this.block(clause.field('consequence') ?? clause.field('body'));
    });
    if (conditions.at(-1)) alternatives.push(() => (this.narrow(conditions[0], false), true));
    this.variables.branch(alternatives);
  }

  /** Applies what `isinstance` says, given how the condition came out. */
  private narrow(condition: SyntaxNode | undefined, outcome: boolean): void {
    const { b } = this;
    if (condition?.type === 'not_operator') this.narrow(condition.children[0], !outcome);
    else if (condition?.type === 'parenthesized_expression') this.narrow(condition.children[0], outcome);
    else if (condition?.type === 'boolean_operator' && condition.hasToken(outcome ? 'and' : 'or')) {
      for (const operand of condition.children) this.narrow(operand, outcome);
    } else if (outcome && condition?.field('function')?.text === 'isinstance') {
      const [subject, classes] = condition.field('arguments')?.children ?? [];
      if (subject?.type !== 'identifier' || !classes) return;
      const options =
        classes.type === 'tuple' || classes.type === 'binary_operator' ? classes.children : [classes];
      this.variables.narrow(subject.text, b.either(options.map((option) => b.expressionAt(option))));
    }
  }

  private loop(node: SyntaxNode): void {
    this.variables.branch([() => (this.block(node.field('body')), true), () => true]);
    this.block(node.field('alternative'));
  }

  private try(node: SyntaxNode): void {
    const { b, reader } = this;
    const continues = this.block(node.field('body'));
    const caught = (types: SyntaxNode) =>
      b.instance(
        b.either((types.type === 'tuple' ? types.children : [types]).map((type) => readType(type, reader))),
      );
    const handlers = node.childrenOf('except_clause').map((clause) => () => {
      for (const value of clause.fields('value')) this.aliased(value, caught);
      return this.block(clause.child('block'));
    });
    this.variables.branch([
      ...handlers,
      () => this.block(node.child('else_clause')?.field('body')) && continues,
    ]);
    this.block(node.child('finally_clause'));
  }

  /** `expression` or `expression as target`. */
  private aliased(node: SyntaxNode | undefined, read: (expression: SyntaxNode) => ExprId): void {
    if (node?.type === 'as_pattern') this.reader.assign(node.field('alias'), read(node.children[0]!));
    else if (node) read(node);
  }

  private match(node: SyntaxNode): void {
    const subject = node.field('subject');
    this.reader.read(subject);
    const cases = (node.field('body')?.children ?? []).map((clause) => () => {
      for (const pattern of clause.childrenOf('case_pattern'))
        this.variables.narrow(subject?.text ?? '', this.pattern(pattern));
      this.reader.read(clause.field('guard'));
      return this.block(clause.field('consequence'));
    });
    this.variables.branch([...cases, () => true]);
  }

  /** Binds a pattern's names, and returns the type that it matches. */
  private pattern(node: SyntaxNode): ExprId {
    const { b } = this;
    const [first, ...rest] = node.children;
    if (!first) return UNKNOWN;
    if (node.type === 'dotted_name') {
      if (rest.length) b.path(node.children);
      else this.reader.assign(first, UNKNOWN);
      return UNKNOWN;
    }
    const type = node.type === 'class_pattern' ? b.path(first.children, 'type') : this.pattern(first);
    if (node.type === 'as_pattern') this.reader.assign(rest[0], b.instance(type));
    else for (const inner of rest) this.pattern(inner);
    return /^(case|class|as)_pattern$/.test(node.type) ? type : UNKNOWN;
  }
}
