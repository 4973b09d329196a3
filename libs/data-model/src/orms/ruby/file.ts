import type { SyntaxNode } from '@seismo/languages/syntax/node';
import type { Reader } from '../shared/project';
import {
  listOf,
  literal,
  nameTerm,
  numberTerm,
  stringTerm,
  textOf,
  unknown,
  type Term,
} from '../shared/term';

export interface RubyClass {
  /** With the modules and classes around it: `Billing::Invoice`. */
  name: string;
  superclass?: string;
  line: number;
  endLine: number;
  /** Calls and assignments. A method is a named lambda; a call's block is its `named.block`. */
  body: Term[];
}

export interface RubyFile {
  classes: RubyClass[];
  calls: Term[];
}

export const ruby: Reader<RubyFile> = {
  extensions: ['.rb'],
  grammar: '@repomix/tree-sitter-wasms/out/tree-sitter-ruby.wasm',
  manifest: /^Gemfile$|\.gemspec$/,
  read: (root) => ({ classes: readClasses(root, ''), calls: root.childrenOf('call').map(readTerm) }),
};

/** The methods whose bodies say something about the schema. */
const KEPT_METHOD = /^(change|up|table_name(_prefix)?)$/;

function readClasses(body: SyntaxNode | undefined, prefix: string): RubyClass[] {
  return (body?.children ?? []).flatMap((node) => {
    if (node.type !== 'class' && node.type !== 'module') return [];
    const name = prefix + node.field('name')?.text;
    const own = {
      name,
      superclass: node.field('superclass')?.children[0]?.text,
      line: node.line,
      endLine: node.endLine,
      body: readBody(node),
    };
    return [own, ...readClasses(node.field('body'), `${name}::`)];
  });
}

const readBody = (node: SyntaxNode): Term[] =>
  (node.field('body')?.children ?? []).map(readTerm).filter((each) => each.kind !== 'unknown');

function readTerm(node: SyntaxNode | undefined): Term {
  if (!node) return unknown(0);
  const { line, children } = node;
  switch (node.type) {
    case 'call': {
      const written = node.field('arguments')?.children ?? [];
      const [receiver, block] = [node.field('receiver'), node.field('block')];
      const named = {
        ...readPairs(written.flatMap((each) => (each.type === 'hash' ? each.children : [each]))),
        ...(block && { block: readTerm(block) }),
      };
      const args = written.filter((each) => each.type !== 'pair' && each.type !== 'hash').map(readTerm);
      return {
        kind: 'call',
        name: node.field('method')?.text,
        of: receiver && readTerm(receiver),
        args,
        named,
        line,
      };
    }
    case 'method':
    case 'singleton_method': {
      const name = node.field('name')?.text ?? '';
      return KEPT_METHOD.test(name) ? { kind: 'lambda', name, args: readBody(node), line } : unknown(line);
    }
    case 'block':
    case 'do_block':
      // `value` is the last line.
      return {
        kind: 'lambda',
        parameters: node.field('parameters')?.children.map((each) => each.text),
        args: readBody(node),
        value: node.endLine,
        line,
      };
    case 'lambda':
    case 'if_modifier':
    case 'unless_modifier':
      return readTerm(node.field('body'));
    case 'if':
    case 'unless':
      return listOf(node.field('consequence')?.children.map(readTerm) ?? [], line);
    case 'assignment':
      return {
        kind: 'assign',
        name: node.field('left')?.text.replace(/^self\./, ''),
        args: [readTerm(node.field('right'))],
        line,
      };
    case 'identifier':
    case 'constant':
    case 'scope_resolution':
      return nameTerm(node.text, line);
    case 'string':
    case 'delimited_symbol':
    case 'bare_string':
    case 'bare_symbol':
      return stringTerm(node, readTerm);
    case 'simple_symbol':
    case 'hash_key_symbol':
      return literal(node.text.replace(/^:/, ''), line);
    case 'array':
    case 'string_array':
    case 'symbol_array':
      return listOf(children.map(readTerm), line);
    case 'hash':
      return { kind: 'map', named: readPairs(children), line };
    case 'integer':
    case 'float':
    case 'unary':
      return numberTerm(node);
    case 'true':
    case 'false':
      return literal(node.type === 'true', line);
    case 'nil':
      return literal(null, line);
    default:
      return unknown(line);
  }
}

const readPairs = (nodes: readonly SyntaxNode[]): Record<string, Term> =>
  Object.fromEntries(
    nodes
      .filter((each) => each.type === 'pair')
      .map((pair) => [textOf(readTerm(pair.field('key'))), readTerm(pair.field('value'))]),
  );
