import { UNKNOWN, type ExprId } from '@seismo/facts/expression';
import type { FactsBuilder } from '../syntax/builder';
import type { SyntaxNode } from '../syntax/node';

const SHORT_NAMES: Readonly<Record<string, string>> = { uint: 'uint256', int: 'int256', byte: 'bytes1' };

export function writtenType(b: FactsBuilder, node: SyntaxNode | undefined): ExprId {
  if (!node) return UNKNOWN;
  if (node.type === 'primitive_type') return b.builtin(SHORT_NAMES[node.text] ?? node.text.split(/\s/)[0]!);
  if (node.type === 'user_defined_type') return b.path(node.children, 'type');
  if (node.field('value_type')) {
    writtenType(b, node.field('key_type'));
    return b.builtin('mapping', writtenType(b, node.field('value_type')));
  }
  if (node.hasToken('function')) {
    const [parameters, [returns]] = ['parameter', 'return_parameter'].map((type) =>
      node.childrenOf(type).map((parameter) => writtenType(b, parameter.field('type'))),
    ) as [ExprId[], ExprId[]];
    return b.add({ kind: 'signature', parameters, returns });
  }
  const inner = writtenType(b, node.children[0]);
  return node.text.endsWith(']') ? b.builtin('array', inner) : inner;
}

function widenings(prefix: string, step: number): Record<string, string[]> {
  const sizes = Array.from({ length: 32 }, (_, index) => `${prefix}${(index + 1) * step}`);
  return Object.fromEntries(sizes.map((name, index) => [name, sizes.slice(index + 1)]));
}

const [UNSIGNED, SIGNED, BYTES] = [widenings('uint', 8), widenings('int', 8), widenings('bytes', 1)];

/** The implicit conversions. `number` and `text` are the types of literals. */
export const CONVERSIONS = {
  ...UNSIGNED,
  ...SIGNED,
  ...BYTES,
  number: [UNSIGNED, SIGNED, BYTES].flatMap((family) => Object.keys(family).reverse()),
  text: ['string', 'bytes', ...Object.keys(BYTES).reverse()],
};

/** The types of the language's own variables and of its functions' results. */
export const GLOBALS = new Map(
  Object.entries({
    address: 'msg.sender tx.origin block.coinbase ecrecover',
    uint256: 'msg.value block.timestamp block.number block.chainid block.basefee gasleft addmod mulmod',
    bytes:
      'msg.data abi.encode abi.encodePacked abi.encodeCall abi.encodeWithSelector abi.encodeWithSignature bytes.concat',
    bytes4: 'msg.sig',
    bytes32: 'keccak256 sha256 blockhash',
    string: 'string.concat',
    void: 'require assert revert selfdestruct',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type] as const)),
);
