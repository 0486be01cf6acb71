import { chmodSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { watcher as makeWatcher } from '../../src/languages/c/tests/watcher.js'
import { fixture } from '../support/fixtures.js'
import { repository } from '../support/project.js'
import { lacks, runOf } from '../support/runs.js'

describe.skipIf(lacks('ruby', 'rspec'))('Ruby', () => {
  const minitest = (name, body) =>
    `require 'minitest/autorun'\nclass ${name} < Minitest::Test\n  def test_a = ${body}\nend\n`

  test('Minitest reports each file, whatever its name', async () => {
    const files = {
      'test/a_test.rb': minitest('ATest', 'assert(true)'),
      "test/it's #{b}_test.rb": minitest('BTest', 'flunk'),
      'test/c_test.rb': minitest('CTest', 'skip'),
    }
    const { code, outcomes } = await runOf(repository(files), 'test', '--', '--seed', '1')

    expect([code, Object.keys(files).map((path) => outcomes[path])]).toEqual([1, ['passed', 'failed', 'skipped']])
  })

  test('a file whose cases nothing starts is not run, although Ruby ends well', async () => {
    const project = repository({ 'test/a_test.rb': minitest('ATest', 'flunk').replace('/autorun', '') })
    const { code, outcomes } = await runOf(project, 'test')

    expect([code === 0, outcomes]).toEqual([false, { 'test/a_test.rb': 'not_run' }])
  })

  test('test-unit', async () => {
    const project = repository({
      'test/test_a.rb': "require 'test/unit'\nclass A < Test::Unit::TestCase\n  def test_a = flunk\nend\n",
    })

    expect(await runOf(project, 'test')).toMatchObject({ code: 1, outcomes: { 'test/test_a.rb': 'failed' } })
  })

  test('RSpec counts shared examples for the file that uses them, and a filtered file as skipped', async () => {
    const project = repository({
      '.rspec': '--require shared --tag ~slow\n',
      'spec/shared.rb': "RSpec.shared_examples('wrong') { it('fails') { raise } }\n",
      'spec/a_spec.rb': "RSpec.describe('a') { it_behaves_like 'wrong' }\n",
      'spec/b_spec.rb': "RSpec.describe('b', :slow) { it('fails') { raise } }\n",
    })

    expect((await runOf(project, 'spec/shared.rb')).outcomes).toEqual({
      'spec/a_spec.rb': 'failed',
      'spec/b_spec.rb': 'skipped',
    })
  })
})

test.skipIf(lacks('phpunit'))(
  'PHPUnit reports a class that only inherits its cases, and a group that the config leaves out',
  async () => {
    const project = repository({
      'phpunit.xml':
        '<phpunit bootstrap="tests/Base.php" cacheResult="false"><testsuites><testsuite name="a"><directory>tests</directory></testsuite></testsuites><groups><exclude><group>slow</group></exclude></groups></phpunit>',
      'tests/Base.php':
        '<?php\nabstract class Base extends PHPUnit\\Framework\\TestCase { function testA() { $this->fail(); } }\n',
      'tests/ATest.php': '<?php\nclass ATest extends Base {}\n',
      'tests/BTest.php': '<?php\n/** @group slow */\nclass BTest extends Base {}\n',
    })

    expect((await runOf(project, 'tests/Base.php')).outcomes).toEqual({
      'tests/ATest.php': 'failed',
      'tests/BTest.php': 'skipped',
    })
  },
)

describe.skipIf(lacks('cmake', 'make', 'cc'))('C', () => {
  test('a test that no list names is not run', async () => {
    const project = repository({ ...fixture('cmake'), 'cart/tests/lost_test.c': 'int main(void) { return 1; }\n' })
    const { code, outcomes } = await runOf(project, 'cart/tests/lost_test.c')

    expect([code === 0, outcomes]).toEqual([false, { 'cart/tests/lost_test.c': 'not_run' }])
  })

  test.each([
    [0, 'passed'],
    [1, 'failed'],
  ])('make shows that it started a program that ends with %i', async (end, outcome) => {
    const project = repository({
      Makefile: 'check: test.c\n\t$(CC) -o test test.c\n\t./test\n',
      'test.c': `int main(void) { return ${end}; }\n`,
    })

    expect(await runOf(project, 'test.c')).toMatchObject({ commands: ['make check'], outcomes: { 'test.c': outcome } })
  })

  test("Automake's lines give each program's outcome", () => {
    const watch = makeWatcher({ command: 'make check' })
    for (const line of ['PASS: tests/a\n', 'FAIL: tests/b\n', 'SKIP: tests/c\n']) watch.onLine(line)

    expect(['a', 'b', 'c', 'd'].map((name) => watch.read().outcomeOf(`tests/${name}.c`))).toEqual([
      'passed',
      'failed',
      'skipped',
      undefined,
    ])
  })
})

// Dart's runner is a package that would have to be downloaded, so a script writes its events.
test("Dart's events give each file its outcome, and one without any is not run", async () => {
  const ends = {
    a: [{ result: 'success', hidden: true }, { result: 'success' }],
    b: [{ result: 'success' }, { result: 'failure' }],
    c: [
      { result: 'success', hidden: true },
      { result: 'success', skipped: true },
    ],
    d: [],
  }
  const events = Object.entries(ends).flatMap(([name, cases], suiteID) => [
    { type: 'suite', suite: { id: suiteID, path: `test/${name}_test.dart` } },
    ...cases.flatMap((end, at) => [
      { type: 'testStart', test: { id: suiteID * 10 + at, suiteID } },
      { type: 'testDone', testID: suiteID * 10 + at, ...end },
    ]),
  ])
  const project = repository({
    'pubspec.yaml': 'name: shop\n',
    'tools/events': events.map((event) => JSON.stringify(event)).join('\n'),
    'tools/dart': '#!/bin/sh\ncp tools/events "${3#json:}"\n',
    ...Object.fromEntries(Object.keys(ends).map((name) => [`test/${name}_test.dart`, 'void main() {}\n'])),
  })
  chmodSync(join(project.root, 'tools/dart'), 0o755)
  vi.stubEnv('PATH', join(project.root, 'tools') + delimiter + process.env.PATH)
  onTestFinished(() => vi.unstubAllEnvs())
  const { code, outcomes } = await runOf(project, 'test')

  expect([code, ...Object.keys(ends).map((name) => outcomes[`test/${name}_test.dart`])]).toEqual([
    1,
    'passed',
    'failed',
    'skipped',
    'not_run',
  ])
})
