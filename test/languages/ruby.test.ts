import { expect, test } from 'vitest'
import { definitionsOf } from './snippet.js'

test('finds classes, methods and constants', () => {
  const source = `
    class Shop::Till < Base
      LIMIT = 3
      def self.open?(door)
        text = <<~TEXT
    def hidden
        TEXT
      rescue IOError
        %w[it's fine]
      end
      class << self
        def total=(sum); end
      end
    end
    =begin
    def hidden; end
    =end
  `
  expect(definitionsOf('a.rb', source)).toEqual([
    'type Shop.Till 1-13',
    '  value Shop.Till.LIMIT 2-2',
    '  method Shop.Till.open? 3-9',
    '  method Shop.Till.total= 11-11',
  ])
})

test('names examples by their titles', () => {
  const source = `
    RSpec.describe Till do
      it 'opens' do
        expect(text).to match(/it's/)
      end
    end
  `
  expect(definitionsOf('a_spec.rb', source)).toEqual(['test Till 1-5', '  test opens 2-4'])
})
