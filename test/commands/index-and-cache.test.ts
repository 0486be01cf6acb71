import { existsSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { plainFolder } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'
import { SHOP, shop } from '../support/shop.js'

const FILE_COUNT = Object.keys(SHOP).length

describe('index', () => {
  test('reads every file once, and then only what changed', async () => {
    const project = shop()
    // A file that was written a moment ago is read again by every call.
    await setTimeout(30)
    const first = await project.index()
    project.write({ 'src/clock.ts': 'export const now = 1\n' })

    expect(first.data).toMatchObject({ files: FILE_COUNT, read: FILE_COUNT, commits: 1, leftOut: [] })
    expect(first.data.location).toMatch(/^\.git\/repo-context\//)
    expect((await project.index()).data).toMatchObject({ files: FILE_COUNT, read: 1 })
  })

  test('counts all that is left out, and names the first of each kind', async () => {
    const images = Array.from({ length: 12 }, (_, n) => [`img/${n + 10}.png`, '\0'])
    const { receipt, output } = await shop({ ...Object.fromEntries(images), '.env': 'A=1\n' }).print('index', {})

    expect(receipt.data.leftOut.map(({ reason, count, paths }) => [reason, count, paths.length])).toEqual([
      ['binary', 12, 10],
      ['secret', 1, 1],
    ])
    expect(output).toContain(
      'Left out:\n  12 binary: img/10.png, img/11.png, img/12.png, img/13.png, img/14.png, …\n  1 secret: .env\n',
    )
  })

  test("of a plain folder goes to the user's cache, and skips what tools put there", async () => {
    const folder = plainFolder({ ...SHOP, 'node_modules/dep/index.js': 'totalPrice()\n' })
    const { data } = await folder.index()

    expect(data).toMatchObject({ files: FILE_COUNT, commits: 0 })
    expect(data.location).toContain(process.env.XDG_CACHE_HOME)
    expect(existsSync(folder.path('.repo-context'))).toBe(false)
  })
})

describe('cache clean', () => {
  const KEPT = { '.git/repo-context/feedback.jsonl': '{}\n', '.git/repo-context/inbox/note.md': '# Note\n' }

  test('removes the calibration and keeps the index', async () => {
    const project = shop().write({ ...KEPT, '.git/repo-context/calibration.json': '{}' })
    const { location } = (await project.index()).data

    expect((await project.clean()).data).toEqual({ removed: ['.git/repo-context/calibration.json'], indexKept: true })
    expect(existsSync(project.path(location))).toBe(true)
    expect((await project.print('cache clean', {})).output).toBe(
      'Nothing to remove.\nThe index stays; --all removes it too.\n',
    )
  })

  test('--all removes the index, and never feedback or notes', async () => {
    const project = shop().write(KEPT)
    const { location } = (await project.index()).data

    expect((await project.clean({ all: true })).data).toEqual({ removed: [location], indexKept: false })
    expect((await project.print('cache clean', { all: true })).output).toBe('Nothing to remove.\n')
    for (const [path, text] of Object.entries(KEPT)) expect(project.text(path)).toBe(text)
    expect(pathsOf(await project.context('totalPrice'))[0]).toBe('src/cart/price.ts')
  })

  test('does not follow a committed link out of the root', async () => {
    const outside = plainFolder({ 'local/calibration.json': 'not ours' })
    await shop().link('.repo-context', outside.root).clean({ all: true })

    expect(outside.text('local/calibration.json')).toBe('not ours')
  })
})
