import { describe, expect, test } from 'vitest'
import { ECOSYSTEMS } from '../src/languages/lookup.js'
import { hasListedName } from '../src/languages/shared/ecosystem.js'
import { selected } from './support/change.js'
import { fixture } from './support/fixtures.js'
import { workspacesOf } from './support/monorepo.js'
import { repository } from './support/project.js'
import { lacks, runOf } from './support/runs.js'

const JAVA = {
  price: 'price/src/main/java/shop/price/Price.java',
  importer: 'cart/src/main/java/shop/cart/Cart.java',
  tests: ['cart/src/test/java/shop/cart/CartTest.java', 'price/src/test/java/shop/price/PriceTest.java'],
}

const SHOPS = {
  cargo: {
    program: 'cargo',
    price: 'price/src/lib.rs',
    importer: 'cart/src/lib.rs',
    tests: ['cart/tests/checkout.rs', 'price/src/lib.rs'],
    commands: ['cargo test -p cart --test checkout', 'cargo test -p price'],
  },
  go: {
    program: 'go',
    price: 'price/price.go',
    importer: 'cart/cart.go',
    tests: ['cart/cart_test.go', 'price/price_test.go'],
    commands: ['(cd ./cart && go test .)', '(cd ./price && go test .)'],
  },
  python: {
    program: 'pytest',
    price: 'price/price.py',
    importer: 'cart/cart.py',
    tests: ['cart/tests/test_cart.py', 'price/tests/test_price.py'],
    commands: [
      '(cd ./cart && python -m pytest tests/test_cart.py)',
      '(cd ./price && python -m pytest tests/test_price.py)',
    ],
  },
  bundler: {
    program: 'rspec',
    price: 'price/lib/price.rb',
    importer: 'cart/lib/cart.rb',
    tests: ['cart/spec/cart_spec.rb', 'price/test/price_test.rb'],
    commands: [
      '(cd ./cart && bundle exec rspec spec/cart_spec.rb)',
      '(cd ./price && bundle exec ruby -Ilib -Itest ./test/price_test.rb)',
    ],
  },
  composer: {
    program: 'phpunit',
    price: 'price/src/Price.php',
    importer: 'cart/src/Cart.php',
    tests: ['cart/tests/CartTest.php', 'price/tests/PriceTest.php'],
    commands: [String.raw`phpunit --filter '/^(?:Shop\\Price\\PriceTest|Shop\\Cart\\CartTest)::/'`],
  },
  dotnet: {
    program: 'dotnet',
    workspaces: {
      Cart: ['Price'],
      Mail: [],
      Price: [],
      'Shop.TestAdapter': [],
      'Shop.Tests': ['Cart', 'Mail', 'Shop.TestAdapter'],
    },
    price: 'Price/Price.cs',
    importer: 'Cart/Cart.cs',
    tests: ['Shop.Tests/CartTests.cs', 'Shop.Tests/PriceTests.cs'],
    commands: [
      "dotnet test Shop.Tests/Shop.Tests.csproj --filter 'FullyQualifiedName~Shop.Tests.PriceTests|FullyQualifiedName~Shop.Tests.CartTests'",
    ],
  },
  mix: {
    program: 'mix',
    workspaces: { 'apps/cart': ['apps/price'], 'apps/mail': [], 'apps/price': [] },
    price: 'apps/price/lib/price.ex',
    importer: 'apps/cart/lib/cart.ex',
    tests: ['apps/cart/test/cart_test.exs', 'apps/price/test/price_test.exs'],
    commands: ['(cd ./apps/cart && mix test test/cart_test.exs)', '(cd ./apps/price && mix test test/price_test.exs)'],
  },
  cmake: {
    program: 'ctest',
    price: 'price/total.c',
    imported: 'price/include/price.h',
    importer: 'cart/cart.c',
    tests: ['cart/tests/cart_test.c', 'price/tests/price_test.c'],
    commands: [
      "cmake -S . -B build -DSHOP_BUILD_TESTS=ON && cmake --build build && ctest --test-dir build --output-on-failure -R '^(price_test|cart_test)$'",
    ],
  },
  // Its runner is a package, which would have to be downloaded.
  pub: {
    price: 'price/lib/price.dart',
    importer: 'cart/lib/cart.dart',
    tests: ['cart/test/cart_test.dart', 'price/test/price_test.dart'],
    commands: ['(cd ./cart && dart test test/cart_test.dart)', '(cd ./price && dart test test/price_test.dart)'],
  },
  maven: {
    program: 'mvn',
    ...JAVA,
    commands: [
      'mvn test -pl price,cart -am -Dtest=shop.price.PriceTest,shop.cart.CartTest -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false',
    ],
  },
  gradle: {
    program: 'gradle',
    ...JAVA,
    commands: ['gradle :cart:test --tests shop.cart.CartTest', 'gradle :price:test --tests shop.price.PriceTest'],
  },
}

test('every ecosystem has a fixture', () => {
  for (const { id, manifests } of ECOSYSTEMS)
    expect(
      Object.keys(fixture(id)).some((path) => hasListedName(manifests, path)),
      id,
    ).toBe(true)
})

describe.each(Object.entries(SHOPS))('%s', (name, shop) => {
  const { program, price, imported = price, importer, tests, commands } = shop

  test('the workspaces and their dependencies are found', async () => {
    expect(await workspacesOf(fixture(name))).toEqual(shop.workspaces ?? { cart: ['price'], mail: [], price: [] })
  })

  test('a change reaches its importer, and selects the tests of both', async () => {
    const project = repository(fixture(name))
    const receipt = await project.tests({ paths: [price] })

    expect((await project.inspect(imported)).data.importers.map(({ path }) => path)).toEqual(
      imported === price ? [importer] : [importer, price],
    )
    expect(selected(receipt)).toEqual(tests)
    expect(receipt.data.commands.toSorted()).toEqual(commands)
  })

  test.skipIf(!program || lacks(program))('those commands pass, and fail once the code is wrong', async () => {
    const project = repository(fixture(name))
    const outcomes = Object.fromEntries(tests.map((path) => [path, 'passed']))

    expect(await runOf(project, price)).toMatchObject({ code: 0, outcomes })
    project.write({ [price]: project.text(price).replace(/cents \* /, 'cents + 7 + ') })
    const broken = await runOf(project, price)
    expect(broken.code).not.toBe(0)
    expect(Object.values(broken.outcomes)).toContain('failed')
  })
})
