import { expect, test } from 'vitest'
import { isLockfile, isManifest, isProse } from '../../src/code/files/file-kinds.js'
import { roleOf } from '../../src/code/files/roles.js'
import { subjectNameOf } from '../../src/code/files/test-files.js'
import { selected } from '../support/change.js'
import { repository } from '../support/project.js'

test.each([
  ['yarn.lock', true, 'generated'],
  ['bun.lockb', true, 'generated'],
  ['gradle.lockfile', true, 'generated'],
  ['go.work.sum', true, 'generated'],
  ['src/file-lock.ts', false, 'source'],
  ['docs/distributed-lock.md', false, 'docs'],
])('whether %s is a lockfile: %s', (path, expected, role) => {
  expect([isLockfile(path), roleOf(path)]).toEqual([expected, role])
})

test.each(['package.json', 'go.work', 'Gemfile', 'a.csproj', 'meson.build', 'build.sbt', 'CMakeLists.txt'])(
  '%s is a manifest, a config and no prose',
  (path) => {
    expect([isManifest(path), roleOf(path), isProse(path)]).toEqual([true, 'config', false])
  },
)

test.each([
  ['CHANGELOG', true, 'changelog'],
  ['MAINTAINERS', true, 'docs'],
  ['guide.rest', true, 'docs'],
  ['requirements-dev.txt', false, 'config'],
  ['bin/security', false, 'source'],
  ['src/license.py', false, 'source'],
])('whether %s is prose: %s', (path, expected, role) => {
  expect([isProse(path), roleOf(path)]).toEqual([expected, role])
})

const testsAmong = async (path) => selected(await repository({ [path]: '\n' }).tests({ paths: [path] }))

test.each(['test_cart.rb', 'cart_spec.rb', 'CartTests.cs', 'TestCart.php', 'unittest_cart.cc', 'cart-test.c'])(
  '%s is a test to run, and is named after the cart',
  async (name) => {
    expect([await testsAmong(`tests/${name}`), subjectNameOf(`tests/${name}`).toLowerCase()]).toEqual([
      [`tests/${name}`],
      'cart',
    ])
  },
)

test.each(['scripts/test.sh', 'config/test.exs', 'test/cart_test.h', 'test/cart_test.txt'])(
  '%s is none',
  async (path) => {
    expect(await testsAmong(path)).toEqual([])
  },
)

test('a helper that was deleted selects the tests, where no import says who needed it', async () => {
  const project = repository({ 'test/test_helper.rb': '\n', 'test/cart_test.rb': "require 'test_helper'\n" })

  expect(selected(await project.remove('test/test_helper.rb').tests())).toEqual(['test/cart_test.rb'])
})
