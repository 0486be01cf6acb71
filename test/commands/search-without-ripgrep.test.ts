import { execSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { rgPath } from '@vscode/ripgrep'
import { beforeAll, expect, test } from 'vitest'
import { PACKAGE, run } from '../support/cli.js'
import { plainFolder, repository } from '../support/project.js'
import { checked, pathsOf } from '../support/receipts.js'
import { SHOP, shop } from '../support/shop.js'

const FALLBACK_WARNING = [expect.stringContaining('git grep searched instead')]

let installed, project
beforeAll(() => {
  // A copy of the package without its dependencies, and a PATH with nothing but git.
  installed = plainFolder().link('tools/git', execSync('command -v git', { encoding: 'utf8' }).trim())
  for (const part of ['bin', 'dist', 'package.json'])
    cpSync(join(PACKAGE, part), installed.path(part), { recursive: true })
  project = shop({
    'src/windows.ts': 'totalPrice([]);\r\n',
    'src/old.c': Buffer.from('\ufeff/* é */ totalPrice();\n', 'utf16le'),
    'src/größe: 1.ts': 'Größe(totalPrice)\n',
    '.gitignore': '*.log\n',
    '.env': 'totalPrice=1\n',
  })
  project.git('submodule', 'add', repository({ 'sum.js': 'totalPrice()\n' }).root, 'libs/sum')
  project.write({ 'run.log': 'totalPrice\n', 'src/new.ts': 'totalPrice()\n' })
})

async function ask(folder, args, tools = 'tools') {
  const options = { cwd: folder.root, env: { PATH: installed.path(tools) } }
  return checked(
    JSON.parse(
      (await run(process.execPath, [installed.path('bin/repo-context.js'), '--json', ...args], options)).stdout,
    ),
  )
}

test.each([
  ['totalPrice', {}],
  ['GRÖSSE', {}],
  ['größe', {}],
  ['line', { word: true }],
  ['total\\w+\\(.*\\);$', { regex: true }],
])('git grep finds what ripgrep finds for %j with %j', async (text, options) => {
  const receipt = await ask(project, ['search', text, ...Object.keys(options).map((flag) => `--${flag}`)])

  expect(receipt.data).toEqual((await project.search(text, options)).data)
  expect(receipt.warnings).toEqual(FALLBACK_WARNING)
})

test('git grep searches a plain folder', async () => {
  expect(pathsOf(await ask(plainFolder(SHOP), ['search', 'currentTime']))).toEqual([
    'src/clock.ts',
    'src/auth/session.ts',
  ])
})

test('context still answers', async () => {
  const exact = await ask(project, ['context', 'applyDiscount', '--strategy', 'exact'])

  expect(pathsOf(exact)[0]).toBe('src/cart/price.ts')
  expect(exact.warnings).toEqual(FALLBACK_WARNING)
  expect(pathsOf(await ask(project, ['context', 'applyDiscount']))[0]).toBe('src/cart/price.ts')
})

test('a bad expression is still a usage error', async () => {
  expect((await ask(project, ['search', 'total(', '--regex'])).error.code).toBe('usage')
})

test('a ripgrep on PATH is used without a warning', async () => {
  installed.link('more/git', installed.path('tools/git')).link('more/rg', rgPath)
  const receipt = await ask(project, ['search', 'applyDiscount'], 'more')

  expect(pathsOf(receipt)[0]).toBe('src/cart/price.ts')
  expect(receipt.warnings).toBeUndefined()
})

test('without git the error says so', async () => {
  expect((await ask(project, ['search', 'applyDiscount'], 'nothing')).error.message).toBe('git is not on PATH.')
})
