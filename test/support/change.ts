import { spawnSync } from 'node:child_process'
import { realpathSync } from 'node:fs'
import { expect } from 'vitest'
import { fixture } from './fixtures.js'
import { repository } from './project.js'

/** A module that imports the others, and exports one function. */
export function script(name, ...specifiers) {
  return `${specifiers.map((specifier) => `import '${specifier}'\n`).join('')}export function ${name}() {}\n`
}

export function spec(...specifiers) {
  return `${specifiers.map((specifier) => `import '${specifier}'\n`).join('')}test('works', () => {})\n`
}

export function pythonTest(...statements) {
  return `${statements.map((statement) => `${statement}\n`).join('')}\ndef test_it():\n    pass\n`
}

/** The tests of a receipt, in order of path. */
export function selected(receipt) {
  expect(receipt.error).toBeUndefined()
  return receipt.data.tests.map(({ path }) => path).sort()
}

export function reasonOf(receipt, path) {
  expect(selected(receipt)).toContain(path)
  return receipt.data.tests.find((test) => test.path === path).reason
}

export function testsFor(files, ...paths) {
  return repository(files).tests({ paths })
}

/** What the graph alone selects: a widened selection would hide a link that is missing. */
export async function linkedTo(files, path) {
  const receipt = await testsFor(files, path)
  expect(receipt.data.widened).toEqual([])
  return selected(receipt)
}

/** Three npm workspaces with a test each. The app uses the library. */
export const WORKSPACES = fixture('npm-workspaces')

export const [CART_TEST, PRICE_TEST, SEND_TEST] = Object.keys(WORKSPACES)
  .filter((path) => path.endsWith('.test.ts'))
  .sort()
export const PRICE = 'packages/lib/src/price.ts'

/** The real path of a program on `PATH`, if it is there. */
export function programAt(name) {
  const found = spawnSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).stdout.trim()
  return found === '' ? undefined : realpathSync(found)
}
