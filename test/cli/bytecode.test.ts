import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGE, run } from '../support/cli.js'
import { plainFolder, repository } from '../support/project.js'

test('the program keeps its bytecode, and answers the same with it, without it and with a damaged copy', async () => {
  const installed = plainFolder()
  for (const folder of ['bin', 'dist', 'package.json'])
    cpSync(join(PACKAGE, folder), installed.path(folder), {
      recursive: true,
      filter: (file) => !file.includes('.cache'),
    })
  const project = repository({ 'cart.js': 'export function addItem() {}\n' })
  const ask = () =>
    run(process.execPath, [installed.path('bin/repo-context.js'), 'context', 'addItem'], { cwd: project.root })

  const first = await ask()
  const stored = `dist/${readdirSync(installed.path('dist')).find((name) => name.endsWith('.cache'))}`
  const bytecode = readFileSync(installed.path(stored))

  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining('cart.js:1') })
  expect(await ask()).toEqual(first)
  expect(readFileSync(installed.path(stored)).equals(bytecode)).toBe(true)

  const damaged = Buffer.from(bytecode).fill(7, 2000, 60_000)
  installed.write({ [stored]: damaged })

  expect(await ask()).toEqual(first)
  expect(readFileSync(installed.path(stored)).equals(damaged)).toBe(false)
})
