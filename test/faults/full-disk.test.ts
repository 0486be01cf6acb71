import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { treeOf } from '../support/files.js'
import { shop } from '../support/shop.js'
import { answersOf, CACHE, filesUnder, freshAnswersOf, largerShop, runOnFullDisk, temporaryFilesOf } from './setting.js'

test.each([0, 4])('with room for %i blocks of cache, a query answers as ever, and so do later ones', async (blocks) => {
  const project = largerShop()
  await answersOf(project)
  project.commit('Add coupons', { 'src/cart/coupon.ts': 'export function couponDiscount() {}\n' })
  project.write({ 'src/names.ts': `${project.text('src/names.ts')}export const couponName = 1\n` })

  const answer = await runOnFullDisk(project, blocks, ['context', 'coupon discount'])

  expect(temporaryFilesOf(project)).toEqual([])
  expect(await answersOf(project)).toEqual(await freshAnswersOf(project))
  expect(answer.data).toEqual((await project.context('coupon discount')).data)
})

const LONG = 'Floats drift. '.repeat(60)

const storedIn = (project) => ({
  ...treeOf(project),
  ...Object.fromEntries(
    filesUnder(project, '.git/repo-context')
      .filter((file) => !file.startsWith(project.path(CACHE)))
      .map((file) => [file, readFileSync(file, 'utf8')]),
  ),
})

test.each([
  ['note add', '--kind', 'learning', '--title', 'Another', '--body', LONG],
  ['note promote', 'waiting'],
  ['map sync'],
])('%s says that it cannot write, and changes nothing', async (command, ...args) => {
  const project = largerShop()
  await project.addNote({ kind: 'learning', title: 'Waiting', body: LONG })
  await project.init()
  project.move('src/index.ts', 'src/main.ts').commit('Add a package', {
    'package.json': { name: 'shop', workspaces: ['tools'] },
    'tools/package.json': { name: 'tools' },
  })
  const before = storedIn(project)

  const { error } = await runOnFullDisk(project, 1, [...command.split(' '), ...args])

  expect(error).toMatchObject({ code: 'write_failed', hint: expect.stringContaining('free space') })
  expect(storedIn(project)).toEqual(before)
})

test('feedback that does not fit is refused, and costs neither an earlier nor a later record', async () => {
  const project = shop()
  await project.feedback('earlier', 'src/clock.ts')

  const { error } = await runOnFullDisk(project, 1, ['feedback', 'record', '--query', LONG, '--useful', 'src/clock.ts'])
  await project.feedback('later', 'src/clock.ts')

  expect(error.code).toBe('write_failed')
  const whole = project.text('.git/repo-context/feedback.jsonl').match(/^\{.*\}$/gm)
  expect(whole.map((line) => JSON.parse(line).query)).toEqual(['earlier', 'later'])
})
