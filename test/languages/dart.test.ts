import { expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { definitionsOf, lineKindsOf } from './snippet.js'

test('finds types, their members and functions', () => {
  const source = `
    typedef Listener<T> = void Function(T value);
    const maxItems = 3;
    /// Holds what is bought.
    @immutable
    abstract base class Cart<T> extends Base
        with Counting {
      Cart._(this.items) : total = 0;
      const factory Cart.empty() = _Empty;
      final Map<String, List<int>> items;
      final void Function(int count)? onChange;
      int get total => items.length;
      set total(int value) {}
      (int, String) first() => (1, 'a');
      bool operator ==(Object other) => false;
      Future<void> add<K>(
        K key,
      ) async {
        if (full) return;
        final local = count(key);
        void undo() {}
        notify(key);
      }
    }
    mixin Counting on Base {}
    extension Sums on List<int> {
      int sum() => 0;
    }
    enum Size {
      small(1),
      large(2);
      const Size(this.weight);
      final int weight;
    }
  `
  expect(definitionsOf('a.dart', source)).toEqual([
    'type Listener 1-1',
    'value maxItems 2-2',
    'type Cart 3:5-23',
    '  method Cart.Cart 7-7',
    '  method Cart.empty 8-8',
    '  value Cart.items 9-9',
    '  value Cart.onChange 10-10',
    '  method Cart.total 11-11',
    '  method Cart.total 12-12',
    '  method Cart.first 13-13',
    '  method Cart.operator== 14-14',
    '  method Cart.add 15-22',
    '    function Cart.add.undo 20-20',
    'type Counting 24-24',
    'extension List 25-27',
    '  method List.sum 26-26',
    'type Size 28-33',
    '  value Size.small 29-29',
    '  value Size.large 30-30',
    '  method Size.Size 31-31',
    '  value Size.weight 32-32',
  ])
})

test('finds tests, and nothing in strings or comments', () => {
  const source = `
    void main() {
      group('cart', () {
        test('adds', () {
          final path = r'C:\\';
          final text = '''
    class Hidden {
    ''';
          /* /* nested */ void gone() {} */
        });
      });
    }
  `
  expect(definitionsOf('a.dart', source)).toEqual(['function main 1-11', '  test cart 2-10', '    test adds 3-9'])
})

test('tells imports from code', () => {
  const source = `
    import 'package:shop/cart.dart'
        show Cart;
    part 'cart.g.dart';
    int part = 1;
  `
  expect(lineKindsOf('a.dart', source)).toBe('iiic')
})

test('a method is a definition for search, and comes before its caller in a context', async () => {
  const project = repository({
    'pubspec.yaml': 'name: shop\n',
    'lib/till.dart': 'class Till {\n  Future<void> countCoins(int coins) async {\n    total += coins;\n  }\n}\n',
    'lib/page.dart': 'void close(Till till) {\n  till.countCoins(1);\n  till.countCoins(2);\n}\n',
  })

  expect((await project.search('countCoins')).data.files[0]).toMatchObject({
    path: 'lib/till.dart',
    hits: [{ line: 2, kind: 'definition' }],
  })
  expect((await project.context('countCoins')).data.items[0].path).toBe('lib/till.dart')
})
