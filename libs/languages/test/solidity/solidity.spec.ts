import { analyse, checkResolution, importsOf } from '../../../resolve/test/fixture';

test("a header's modifiers and base constructors are calls", () =>
  checkResolution(`
#=== Owned.sol
contract Owned { constructor(address owner) {} modifier onlyOwner() { _; } }
#=== Decoy.sol
contract Owned { constructor(address owner) {} modifier onlyOwner() { _; } }
#=== Vault.sol
import "./Owned.sol";
contract Vault is Owned {
  constructor()
    Owned(msg.sender)
  // ^ calls Owned.sol:Owned, Owned.sol:Owned.constructor
    onlyOwner {}
  // ^ calls Owned.sol:Owned.onlyOwner
  function drain() external onlyOwner {}
  //                        ^ calls Owned.sol:Owned.onlyOwner via inheritance
}
`));

test('super follows the linearisation', () =>
  checkResolution(`
#=== all.sol
contract Root { function pay() public virtual {} }
contract Left is Root { function pay() public virtual override {} }
contract Right is Root {}
contract Last is Root { function pay() public virtual override {} }
contract A is Left, Right {
  function run() public { super.pay(); }
  //                            ^ calls all.sol:Left.pay
}
contract B is Left, Last {
  function pay() public override(Left, Last) { super.pay(); }
  //       ^ overrides all.sol:Last.pay, all.sol:Left.pay
}
contract C is B {
  function run() public { pay(); }
  //                      ^ calls all.sol:B.pay
}
`));

test('using attaches functions, and operators do not hide a receiver', () =>
  checkResolution(`
#=== libs.sol
type Id is bytes32;
using Ids for Id global;
library Ids { function next(Id id) internal returns (Id) {} }
library Math {
  function half(uint256 a) internal returns (uint256) {}
  function half(int256 a) internal returns (int256) {}
}
library Decoy { function half(uint256 a) internal returns (uint256) {} }
interface IToken { function total() external returns (uint); }
#=== Pool.sol
import {Math as M, IToken, Id} from "./libs.sol";
contract Pool {
  using M for *;
  struct Slot { int256 debt; }
  mapping(address => Slot) slots;
  event Paid(uint256 amount);
  function run(address token, Id id) public {
    uint256 sum = 1 + IToken(token).total();
    //                ^ type libs.sol:IToken
    //                              ^ calls libs.sol:IToken.total
    sum.half();
    //  ^ calls libs.sol:Math.half
    slots[token].debt.half();
    //                ^ calls libs.sol:Math.half#2
    slots[token].debt += 1;
    //           ^ writes Pool.sol:Pool.Slot.debt
    id.next();
    // ^ calls libs.sol:Ids.next
    emit Paid(M.half(sum));
    //   ^ calls Pool.sol:Pool.Paid
    //          ^ calls libs.sol:Math.half
  }
}
`));

test('imports follow remappings and their contexts, never a suffix', async () => {
  const imports = await importsOf(
    'chain/src/Pool.sol',
    `
#=== chain/remappings.txt
@oz/=lib/new/
src/:@oz/=lib/old/
#=== chain/foundry.toml
[profile.default]
remappings = ["math/=src/math/"]
#=== chain/lib/new/Token.sol
#=== chain/lib/old/Token.sol
#=== chain/lib/std/src/Test.sol
#=== chain/src/math/Sqrt.sol
#=== chain/src/utils/Strings.sol
#=== chain/src/Pool.sol
import "@oz/Token.sol";
import "math/Sqrt.sol";
import "std/Test.sol";
import "@vendor/pkg/utils/Strings.sol";
`,
  );
  expect(imports).toEqual([
    'chain/lib/old/Token.sol (import)',
    'chain/lib/std/src/Test.sol (import)',
    'chain/src/math/Sqrt.sol (import)',
  ]);
});

test('signatures hold no values, and tests are recognised', async () => {
  const files = await analyse(`
#=== Coin.sol
contract Coin is Token("hunter2", 42) {
  string public constant KEY = "hunter2";
  /// Mints it.
  function mint(uint256 amount) external capped(42) returns (bool) { return true; }
}
#=== Coin.t.sol
contract CoinTest {}
`);
  const { symbols, holdsTests } = files['Coin.sol'];
  expect(symbols.map(({ signature }) => signature)).toEqual([
    'contract Coin is Token()',
    'string public constant KEY',
    'function mint(uint256 amount) external capped() returns (bool)',
  ]);
  expect(symbols.at(-1)?.doc).toBe('Mints it.');
  expect([holdsTests, files['Coin.t.sol'].holdsTests]).toEqual([false, true]);
});
