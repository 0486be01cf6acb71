import { describe } from 'vitest'
import { testMarks } from './marks.js'

describe('Ruby', () => {
  testMarks(
    {
      'lib/shop/store.rb': `module Shop
  LIMIT = 3
  class Store
    include Logging # [logging extends]
    attr_reader :name, :url

    def initialize(url)
      @order = Order.new # [order call]
    end

    def self.open
      new('local') # [made call]
    end

    def save(item)
      log(item) # [log call]
      @order.total # [total call]
      item.total # [total ?call]
    end

    def order = @order
  end
end
`,
      'lib/shop/store/reports.rb': `module Shop
  class Store
    def report
      save(LIMIT) # [save call] [limit use]
      url # [url call]
    end
  end
end
`,
      'lib/shop/logging.rb': 'module Shop::Logging\n  def log(text); end\nend\n',
      'lib/shop/order.rb':
        'module Shop\n  class Order\n    def total = 1\n    def save; end\n    def paid?; end\n  end\nend\n',
      'lib/other/order.rb': 'module Other\n  class Order\n    def total = 2\n  end\n  Order.new.total\nend\n',
      'lib/shop/cached.rb': `module Shop
  class Cached < Store
    before_save :report # [report ?use]
    def save(item) # [save overrides]
      super
    end
  end
end
`,
      'bin/run': `#!/usr/bin/env ruby
store = Shop::Store.open
store.save(1) # [save call]
store.order.save
store.order.paid? # [paid call]
Shop::Store.new('a').report # [made call] [report call]
url = 'save'
puts url, Shop::LIMIT # [limit use]
File.save
`,
    },
    {
      save: 'lib/shop/store.rb#Store.save',
      total: 'Shop::Order#total',
      order: 'Shop::Order',
      made: 'Store.initialize',
      log: 'log',
      logging: 'Logging',
      limit: 'LIMIT',
      url: 'Store.url',
      report: 'report',
      paid: 'paid?',
    },
  )
})
