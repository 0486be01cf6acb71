import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PACKAGE, run } from './support/cli.js'
import { plainFolder, Project } from './support/project.js'
import { violations } from './support/receipts.js'
import { shop } from './support/shop.js'

const contentsOf = (folder) => Object.fromEntries(readdirSync(folder.root).map((name) => [name, folder.text(name)]))

test('schema/ is what `npm run schemas` writes', async () => {
  const written = plainFolder()
  const { stderr } = await run(process.execPath, ['--import', 'tsx', 'scripts/schemas.ts', written.root], {
    cwd: PACKAGE,
  })

  expect(stderr).toBe('')
  expect(contentsOf(new Project(join(PACKAGE, 'schema')))).toEqual(contentsOf(written))
})

test('a schema turns down a receipt of the wrong shape', async () => {
  const receipt = await shop().context('totalPrice')

  expect(violations('receipt-context', receipt)).toEqual([])
  expect(violations('receipt-search', receipt)).not.toEqual([])
  for (const change of [{ status: 'error' }, { source: undefined }, { data: { items: [{ path: 'a' }], omitted: 0 } }])
    expect(violations('receipt-context', { ...receipt, ...change })).not.toEqual([])
})
