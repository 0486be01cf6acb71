import { describe, expect, test } from 'vitest'
import { repository } from '../support/project.js'
import { lacks, runOf } from '../support/runs.js'

const testOf = (header, body = 't.Fatal("wrong")', name = 'TestIt') =>
  `${header}\n\npackage a\n\nimport "testing"\n\nfunc ${name}(t *testing.T) { ${body} }\n`
const module = (files) => repository({ 'go.mod': 'module shop\n\ngo 1.18\n', 'a/a.go': 'package a\n', ...files })
const OTHER_SYSTEM = process.platform === 'win32' ? 'linux' : 'windows'

describe.skipIf(lacks('go'))('go test', () => {
  test.each([
    [
      'a tag after a long licence',
      `${'// One line of a long licence, among very many others that say much the same.\n'.repeat(40)}\n//go:build slow`,
    ],
    ['a range of releases', '//go:build go1.18 && !go1.999'],
    ['the older form', '// +build slow,!short'],
    ['one of several ways', `//go:build (${OTHER_SYSTEM} && a) || (b && !c)`],
  ])('runs a test behind %s', async (_, header) => {
    const { code, outcomes, printed } = await runOf(module({ 'a/a_test.go': testOf(header) }), 'a/a.go')

    expect({ code, outcomes }).toEqual({ code: 1, outcomes: { 'a/a_test.go': 'failed' } })
    expect(printed).toMatch(/--- FAIL: TestIt/)
  })

  test('passes over the tests of another system, and shows only what it would by itself', async () => {
    const project = module({
      'a/a_test.go': testOf('', 't.Log("quiet")'),
      'a/export_test.go': 'package a\n',
      [`a/a_${OTHER_SYSTEM}_test.go`]: testOf('', undefined, 'TestOther'),
      'a/old_test.go': testOf('//go:build !go1.18', undefined, 'TestOld'),
      'b/b_test.go': testOf(`//go:build ${OTHER_SYSTEM}`),
    })
    const { code, outcomes, printed } = await runOf(project, 'a/a.go', 'b')

    expect({ code, outcomes }).toEqual({
      code: 0,
      outcomes: {
        'a/a_test.go': 'passed',
        'a/export_test.go': 'passed',
        [`a/a_${OTHER_SYSTEM}_test.go`]: 'skipped',
        'a/old_test.go': 'skipped',
        'b/b_test.go': 'skipped',
      },
    })
    expect(printed).toMatch(/^\$ go test \.\/a\nok {2}\tshop\/a\t.*\n$/)
  })

  test("takes the tags and variables of the project's Makefile", async () => {
    const project = module({
      Makefile:
        'TAGS := fast\ntest: unit\nunit:\n\tCGO_ENABLED=0 $(GO) test -tags $(TAGS) -count 1 $(shell go list ./...)\n',
      'a/fast.go': '//go:build fast\n\npackage a\n\nconst speed = 1\n',
      'a/a_test.go': testOf('', '_ = speed'),
    })

    expect(await runOf(project, 'a/a.go')).toMatchObject({
      code: 0,
      commands: ['CGO_ENABLED=0 go test -tags fast ./a -count 1'],
    })
  })

  test('runs a test that a configured command leaves out of the build', async () => {
    const project = module({
      'repo-context.json': { schemaVersion: 1, commands: { fallbackTest: 'go test ./...' } },
      'a/a_test.go': testOf('', ''),
      'a/slow_test.go': testOf('//go:build slow', undefined, 'TestSlow'),
    })

    expect((await runOf(project, 'a/a.go')).outcomes).toEqual({ 'a/a_test.go': 'passed', 'a/slow_test.go': 'failed' })
  })

  test('shows why a package does not build', async () => {
    const { code, printed } = await runOf(module({ 'a/a_test.go': testOf('', 'absent()') }), 'a/a.go')

    expect([code, printed]).toEqual([1, expect.stringContaining('undefined: absent')])
  })
})
