import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('C', () => {
  testMarks(
    {
      'include/cart.h': `#define LIMIT 3
#define DOUBLED(cart) (2 * cart_total(cart)) // [total ?call]
typedef struct cart { int count; struct cart *next; } cart_t;
typedef struct { int count; } shelf_t;
SHOP_API int cart_total(const cart_t *cart); // [total use] [type use]
`,
      'src/cart.c': `#include "cart.h"
static int check(void) { return 1; }
int cart_total(const cart_t *cart) { // [type use]
  return cart->next->count + check(); // [count use] [check call]
}
`,
      'src/main.c': `#include <cart.h>
static int check(void) { return 2; }
int main(void) {
  cart_t carts[LIMIT] = {{ .count = 1 }}; // [count use] [limit use] [type use]
  shelf_t shelf;
  int count = shelf.count + check();
  int (*sum)(const void *) = cart_total; // [total use]
  return cart_total(&carts[0]) + carts[1].count; // [total call] [count use]
}
`,
    },
    { total: 'cart_total', count: 'cart.count', check: 'src/cart.c#check', limit: 'LIMIT', type: 'cart_t' },
  )
})

describe('C++', () => {
  testMarks(
    {
      'include/shop/store.h': `namespace shop {
struct Order {
  int total() const { return 1; }
  void save() {}
};
class Store {
 public:
  virtual void save(const Order& order) = 0;
};
class SHOP_EXPORT Sql : public Store {
 public:
  explicit Sql(int port); // [made use]
  void save(const Order& order) override; // [store overrides] [sql use]
  Order last(int back = 1); // [last use]
 private:
  std::vector<Order> orders_;
};
int rounded(int value); // [rounded use]
}
`,
      'src/store.cpp': `#include "shop/store.h"
namespace shop {
Sql::Sql(int port) {}
void Sql::save(const Order& order) { // [store overrides]
  for (auto& one : orders_) one.total(); // [total call]
  last().save(); // [last call]
}
Order Sql::last(int back) { return orders_[0]; }
int rounded(int value) { return value; }
}
namespace other { int rounded(int value) { return rounded(value); } }
`,
      'src/main.cpp': `#include "shop/store.h"
using shop::Sql;
void run(shop::Store& store, std::unique_ptr<Sql> owned) {
  store.save({}); // [store call] [sql call]
  Sql sql(80); // [made call]
  owned->last().total(); // [last call] [total call]
  shop::rounded(1); // [rounded call]
  std::rounded(1);
}
template <class T> int any(T value) { return value.total(); } // [total ?call]
`,
    },
    {
      store: 'Store::save',
      sql: 'Sql::save',
      last: 'Sql::last',
      total: 'Order::total',
      rounded: 'shop::rounded',
      made: 'src/store.cpp:3',
    },
  )
})
