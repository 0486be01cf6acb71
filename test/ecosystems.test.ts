import { describe, expect, test } from 'vitest'
import { ECOSYSTEMS } from '../src/languages/lookup.js'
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
      Object.keys(fixture(id)).some((path) => manifests.includes(path.split('/').at(-1))),
      id,
    ).toBe(true)
})

describe.each(Object.entries(SHOPS))('%s', (name, { program, price, importer, tests, commands }) => {
  test('the workspaces and their dependencies are found', async () => {
    expect(await workspacesOf(fixture(name))).toEqual({ cart: ['price'], mail: [], price: [] })
  })

  test('a change reaches its importer, and selects the tests of both', async () => {
    const project = repository(fixture(name))
    const receipt = await project.tests({ paths: [price] })

    expect((await project.inspect(price)).data.importers).toMatchObject([{ path: importer }])
    expect(selected(receipt)).toEqual(tests)
    expect(receipt.data.commands.toSorted()).toEqual(commands)
  })

  test.skipIf(lacks(program))('those commands pass, and fail once the code is wrong', async () => {
    const project = repository(fixture(name))
    const outcomes = Object.fromEntries(tests.map((path) => [path, 'passed']))

    expect(await runOf(project, price)).toMatchObject({ code: 0, outcomes })
    project.write({ [price]: project.text(price).replace('cents * quantity', 'cents + quantity + 7') })
    const broken = await runOf(project, price)
    expect(broken.code).not.toBe(0)
    expect(Object.values(broken.outcomes)).toContain('failed')
  })
})
