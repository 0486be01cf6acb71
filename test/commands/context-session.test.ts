import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { numberedLines, repository } from '../support/project.js'
import { itemOf, shownOf } from '../support/receipts.js'

const TASK = 'how is a parcel weighed'
const PATH = 'src/parcel.ts'

const weighing = (name) =>
  `export function weighParcel${name}(parcel) {\n${numberedLines(12, (n) => `  parcel.weight${name} += ${n}`)}}\n\n`
const SOURCE = ['ByAir', 'BySea', 'ByRail', 'ByRoad', 'ByHand', 'ByPost', 'ByDrone', 'ByBike'].map(weighing).join('')

const depot = () => repository({ [PATH]: SOURCE, 'src/label.ts': 'export const label = (parcel) => parcel.name\n' })

const linesIn = (receipt, field) =>
  receipt.data.items.flatMap((item) =>
    (item[field] ?? []).flatMap(({ start, end }) =>
      Array.from({ length: end - start + 1 }, (_, at) => `${item.path}:${start + at}`),
    ),
  )

const sessionFiles = (project) =>
  readdirSync(project.path('.git'), { recursive: true })
    .filter((path) => /sessions\/./.test(path))
    .map((path) => join(project.path('.git'), path))

test('lines that were shown become pointers, and their room goes to new ones', async () => {
  const project = depot()
  const first = await project.context(TASK, { session: 'one', budget: 500 })
  const second = await project.context(TASK, { session: 'one', budget: 500 })
  const [shown, fresh] = [linesIn(first, 'windows'), linesIn(second, 'windows')]

  expect(linesIn(first, 'seen')).toEqual([])
  expect(fresh.length).toBeGreaterThan(10)
  expect(fresh.filter((line) => shown.includes(line))).toEqual([])
  expect(linesIn(second, 'seen').length).toBeGreaterThan(10)
  expect(linesIn(second, 'seen').filter((line) => !shown.includes(line))).toEqual([])
  expect(second.estimatedTokens).toBeLessThanOrEqual(500)
})

test('without the option nothing is remembered, and another id starts afresh', async () => {
  const project = depot()
  const plain = await project.context(TASK)

  expect(sessionFiles(project)).toEqual([])
  expect((await project.context(TASK, { session: 'one' })).data).toEqual(plain.data)
  expect((await project.context(TASK, { session: '../two' })).data).toEqual(plain.data)
  expect((await project.context(TASK)).data).toEqual(plain.data)
  expect(sessionFiles(project)).toHaveLength(2)
})

test('a changed line is shown again, and lines that only moved are pointed to where they are now', async () => {
  const project = depot()
  await project.context('weighParcelBySea', { session: 'one' })
  project.write({ [PATH]: `import './a'\nimport './b'\n\n${SOURCE.replace('weightBySea += 12', 'weightBySea += 99')}` })

  const again = await project.context('weighParcelBySea', { session: 'one' })

  expect(itemOf(again, PATH).seen).toContainEqual({ start: 19, end: 30, symbol: 'weighParcelBySea' })
  expect(shownOf(again, PATH)).toContain('weightBySea += 99')
  expect(shownOf(again, PATH)).not.toContain('weightBySea += 5')
})

test('the command line shares a session with the library, and says what was shown before', async () => {
  const project = depot()
  await project.context('weighParcelBySea', { session: 'one' })

  const { stdout } = await project.cli(['context', 'weighParcelBySea', '--session', 'one'])

  expect(stdout).toMatch(/^src\/parcel\.ts:16-29 {2}weighParcelBySea.*\(shown before\)$/m)
  expect(stdout).not.toContain('weightBySea')
})

test('a session holds no source, and is forgotten after a day without use', async () => {
  const project = depot()
  await project.context('weighParcelBySea', { session: 'one' })
  const [file] = sessionFiles(project)
  const { size } = statSync(file)
  expect(readFileSync(file, 'utf8')).toMatch(/^[\d .\n]+$/)
  const before = new Date(Date.now() - 25 * 60 * 60 * 1000)
  utimesSync(file, before, before)

  expect(linesIn(await project.context('weighParcelBySea', { session: 'one' }), 'seen')).toEqual([])
  expect(statSync(file).size).toBe(size)
})

test('a review shows its hunks again', async () => {
  const project = depot().write({ [PATH]: SOURCE.replace('weightBySea += 6', 'weightBySea += 66') })
  await project.context('weighParcelBySea', { session: 'one' })

  expect(shownOf(await project.context('', { stage: 'review', session: 'one' }), PATH)).toContain('+= 66')
})
