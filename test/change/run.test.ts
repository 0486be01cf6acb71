import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { PRICE, programAt, WORKSPACES } from '../support/change.js'
import { BIN, PACKAGE } from '../support/cli.js'
import { repository } from '../support/project.js'

const RUN = ['test', 'affected', '--run']
const withCommands = (fallbackTest) =>
  repository({ ...WORKSPACES, 'repo-context.json': { schemaVersion: 1, commands: { fallbackTest } } })

test('runs every command, and exits with the first code that is not 0', async () => {
  const project = withCommands(['echo one', 'exit 3', 'echo two; exit 4'])

  expect(await project.cli([...RUN, PRICE])).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^one\ntwo\n.*2 of 3 commands failed/),
  })
  expect(await project.cli([...RUN, 'README.md'])).toMatchObject({ code: 0, stderr: '' })
})

test('with --json, the output of the tests stays out of the receipt', async () => {
  const project = withCommands('echo hello')

  expect((await project.cliReceipt([...RUN, PRICE])).data.exitCodes).toEqual([0])
  expect((await project.cli([...RUN, PRICE, '--json'])).stderr).toBe('$ echo hello\nhello\n')
})

test('what follows -- goes to the runner as it is', async () => {
  const { stdout } = await withCommands('printf "[%s]"').cli([...RUN, PRICE, '--', '--json', 'a b', '$HOME'])

  expect(stdout).toContain('[--json][a b][$HOME]')
})

test("a file's name never reaches the shell as code", async () => {
  const names = ['$(touch x)', '`touch x`', "'; touch x; '", '{runner} "\\', 'a\ntouch x', '-rf', '*'].map(
    (name) => `${name}.test.js`,
  )
  const project = withCommands('printf "%s\\0" {tests}').write(Object.fromEntries(names.map((name) => [name, '\n'])))
  const { stdout } = await project.cli(RUN)

  expect(
    stdout
      .split('\0')
      .slice(0, -1)
      .map((path) => path.replace('./', ''))
      .sort(),
  ).toEqual(names.sort())
  expect(existsSync(project.path('x'))).toBe(false)
})

test.each([{}, { 'a.test.js': "require('node:test')\n" }])(
  'tests that nothing can run are an error, beside %j',
  async (others) => {
    const { code, stderr } = await repository({ 'a.rb': '\n', 'spec/a_spec.rb': '\n', ...others }).cli([...RUN, 'a.rb'])

    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining('commands.fallbackTest') })
  },
)

test('a signal stops the command that runs, and those after it', async () => {
  const project = withCommands([
    `node -e 'console.log(1); setTimeout(() => fs.writeFileSync("later", ""), 30000)'; true`,
    'touch later',
  ])
  const child = spawn(process.execPath, [BIN, ...RUN, PRICE], { cwd: project.root })
  await once(child.stdout, 'data')
  child.kill('SIGTERM')

  // The pipes close only once the shell's own child has ended too.
  child.stdout.resume()
  expect(await once(child, 'close')).toEqual([143, null])
  expect(existsSync(project.path('later'))).toBe(false)
})

test('a token in a command is used, and not shown', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`
  const project = withCommands(`KEY=${token} sh -c 'test \${#KEY} = 40'`)
  const { code, stdout, stderr } = await project.cli([...RUN, PRICE, '--json'])

  expect(code).toBe(0)
  expect(stdout + stderr).not.toContain(token)
})

test('the library runs nothing', async () => {
  expect((await withCommands('touch x').tests({ paths: [PRICE], run: true })).error.code).toBe('usage')
})

describe('the real runner runs the selected test, and no other', () => {
  const FOLDER = 'app/(shop)/[id]'
  const marking = (header, name, imports) =>
    `${header}\n${imports}\nit('works', () => {\n  fs.writeFileSync('ran-${name}', '')\n  throw new Error('fails')\n})\n`
  const commonJs = (header) => (name, specifier) =>
    marking(`const fs = require('fs')\n${header}`, name, specifier ? `require('${specifier}')` : '')
  const esm = (header) => (name, specifier) =>
    marking(`import fs from 'fs'\n${header}`, name, specifier ? `import '${specifier}'` : '')

  async function expectOnlyOwn(project, changed) {
    const { code } = await project.cli([...RUN, changed])

    expect(readdirSync(project.root).filter((name) => name.startsWith('ran-'))).toEqual(['ran-own'])
    expect(code).toBe(1)
  }

  test.for([
    ['node', undefined, commonJs("const { it } = require('node:test')")],
    ['vitest', join(PACKAGE, 'node_modules/vitest/vitest.mjs'), esm("import { it } from 'vitest'")],
    ['jest', programAt('jest'), commonJs('')],
    ['mocha', programAt('mocha'), commonJs('')],
  ])('%s', async ([name, program, testOf], { skip }) => {
    skip(name !== 'node' && !program)
    const project = repository({
      '.gitignore': 'node_modules\n',
      'package.json': { devDependencies: { [name]: '*' } },
      'price.js': '\n',
      [`${FOLDER}/a b.test.js`]: testOf('own', '../../../price.js'),
      // As a pattern, the path above would match this one.
      'app/shop/i/a b.test.js': testOf('other'),
    })
    if (program) project.link(`node_modules/.bin/${name}`, program)
    if (name === 'vitest') project.link('node_modules/vitest', join(PACKAGE, 'node_modules/vitest'))

    await expectOnlyOwn(project, 'price.js')
  })

  test.skipIf(!programAt('pytest'))('pytest', async () => {
    const testOf = (name, header) => `${header}\n\ndef test_it():\n    open("ran-${name}", "w")\n    assert False\n`
    const files = {
      'pytest.ini': '',
      'price.py': '',
      'tests/a b/[id]/test_a.py': testOf('own', 'import price'),
      'tests/test_b.py': testOf('other', ''),
    }

    await expectOnlyOwn(repository(files), 'price.py')
  })

  test.skipIf(!programAt('go'))('go', async () => {
    const testOf = (name) =>
      `package ${name}\n\nimport (\n\t"os"\n\t"testing"\n)\n\nfunc TestIt(t *testing.T) {\n\tos.Create("../ran-${name}")\n\tt.Fail()\n}\n`
    const files = {
      'go.mod': 'module shop\n',
      'own/sum.go': 'package own\n',
      'own/extra_test.go': testOf('own'),
      'other/a_test.go': testOf('other'),
    }

    await expectOnlyOwn(repository(files), 'own/sum.go')
  })
})
