import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('PHP', () => {
  testMarks(
    {
      'src/Store.php':
        '<?php\nnamespace Shop;\n\ninterface Store {\n  public function save(Order $order): void; // [order use]\n}\n',
      'src/Order.php': `<?php
namespace Shop;

class Order {
  const LIMIT = 3;
  public int $total = 0;
  public function total(): int { return $this->total; } // [field use]
  public function save() {}
}

function rounded($value) { return $value; }
`,
      'src/Logs.php': '<?php\nnamespace Shop;\n\ntrait Logs {\n  protected function log($text) {}\n}\n',
      'src/Sql.php': `<?php
namespace Shop\\Sql;

use Shop\\{Store, Logs};
use Shop\\Order as Sale; // [order import]

class Sql implements Store {
  use Logs;
  private $last;
  public function __construct(private Sale $first) { $this->last = $first; } // [order use]
  public static function open(): static { return new static(new Sale()); } // [order call]
  public function save(Sale $order): void { // [save overrides] [order use]
    $this->log($this->first->total()); // [log call] [total call]
    $this->last->total; // [field use]
    $order->save();
  }
}
`,
      'src/Other.php': '<?php\nnamespace Other;\n\nclass Order { function total() {} }\n(new Order())->total();\n',
      'modules/till.module': `<?php
use function Shop\\rounded; // [rounded import]
use Shop\\Sql;

function till_run(\\Shop\\Store $store, $any) {
  $store->save($any); // [save call]
  $sql = Sql\\Sql::open(); // [open call]
  $any->total(); // [total ?call]
  array_map([$sql, 'open'], []); new \\DateTime('total');
  return rounded(\\Shop\\Order::LIMIT); // [rounded call] [limit use] [order use]
}
`,
    },
    {
      save: 'Store::save',
      order: 'Shop\\Order',
      total: 'src/Order.php:7',
      field: 'src/Order.php:6',
      log: 'log',
      open: 'Sql::open',
      rounded: 'rounded',
      limit: 'Order::LIMIT',
    },
  )
})
