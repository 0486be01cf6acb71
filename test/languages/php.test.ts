import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds members and skips heredocs', () => {
  const source = `
    <?php
    namespace Shop;
    use Shop\\Base;
    #[Entity]
    final class Till extends Base
    {
        use Counts;
        public const LIMIT = 3;
        private ?int $total = null;
        public static function open(
            int $door
        ): string {
            return trim(<<<TEXT
    function hidden() {
    TEXT);
        }
        abstract function close();
    }
  `
  expect(definitionsOf('a.php', source)).toEqual([
    'type Till 4:5-18',
    '  value Till.LIMIT 8-8',
    '  value Till.total 9-9',
    '  method Till.open 10-16',
    '  method Till.close 17-17',
  ])
})
