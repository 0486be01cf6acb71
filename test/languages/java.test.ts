import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds members, and methods of anonymous classes', () => {
  const source = `
    @Entity(name = "a")
    public class Shop<T> {
        private final Map<String, List<T>> rows = load();

        Shop() {}

        @Override
        public <R> List<R> map(Function<T, R> step)
                throws IOException {
            int count = size();
            return run(new Task() {
                public void call() {}
            });
        }

        interface Till {
            int total();
        }

        enum Coin {
            PENNY(1),
            POUND(100);
        }
    }
  `
  expect(definitionsOf('A.java', source)).toEqual([
    'type Shop 1:2-24',
    '  value Shop.rows 3-3',
    '  method Shop.Shop 5-5',
    '  method Shop.map 7:8-14',
    '    function Shop.map.call 12-12',
    '  type Shop.Till 16-18',
    '    method Shop.Till.total 17-17',
    '  type Shop.Coin 20-23',
    '    value Shop.Coin.PENNY 21-21',
    '    value Shop.Coin.POUND 22-22',
  ])
})
