import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('Dart', () => {
  testMarks(
    {
      'pubspec.yaml': 'name: shop\n',
      'lib/shop.dart': "export 'src/order.dart' show Order, Doubling; // [order import]\nexport 'src/store.dart';\n",
      'lib/src/order.dart': `class Order {
  Order(this.total); // [total use]
  Order.empty() : total = 0; // [total use] [order use]
  final int total;
  void save() {}
}

extension Doubling on Order { // [order use]
  int get twice => total * 2; // [total use]
}
`,
      'lib/src/other.dart': 'class Order {\n  int total = 1;\n}\nfinal sum = Order().total;\n',
      'lib/src/store.dart': `import 'order.dart';
part 'sql.dart';

abstract class Store {
  void save(Object item);
}

int _rounded(int value) => value;
`,
      'lib/src/sql.dart': `part of 'store.dart';

class Sql extends Store {
  @override
  void save(Object item) {} // [save overrides]
  Future<List<Order>> all() async => [Order(_rounded(1))]; // [order call] [rounded call]
}
`,
      'bin/run.dart': `import 'package:shop/shop.dart' as shop;

void main(shop.Store store, dynamic any) async {
  store.save(1); // [save call]
  final all = await shop.Sql().all();
  for (final one in all) one..save()..total; // [total use]
  any.total; // [total ?use]
  print('\${all[0].twice}'); // [twice use]
  shop.Order.empty().save(); // [empty call] [order use]
}
`,
    },
    {
      save: 'Store.save',
      order: 'lib/src/order.dart#Order',
      total: 'lib/src/order.dart#Order.total',
      twice: 'twice',
      empty: 'Order.empty',
      rounded: '_rounded',
    },
  )
})
