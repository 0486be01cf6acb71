import { existsSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { split } from '../../src/features/evaluation/calibration/plan.js'
import { runs } from '../properties/arbitraries.js'
import { handbook, onListingThePast, TOPICS } from '../support/handbook.js'
import { plainFolder, Project } from '../support/project.js'
import { pathsOf } from '../support/receipts.js'
import { shop } from '../support/shop.js'

const RESULT = '.git/repo-context/calibration.json'
const PAST_INDEX = '.git/repo-context/cache/top/map/calibration-past'
const UNSEEN = TOPICS.at(-1)

/** Feedback is written as the format is documented, a day apart. */
function withFeedback(project, usefulOf, count = 15) {
  const lines = TOPICS.slice(0, count).map((topic, at) => {
    const recordedAt = new Date(Date.UTC(2025, 0, 1 + at)).toISOString()
    return `${JSON.stringify({ version: 1, recordedAt, root: '', query: topic.query, useful: [usefulOf(topic, at)] })}\n`
  })
  return project.write({ '.git/repo-context/feedback.jsonl': lines.join('') })
}

test('where calibration should help it is adopted, and `context` changes', async () => {
  const project = handbook(15)
  expect(pathsOf(await project.context(UNSEEN.query))[0]).toBe(UNSEEN.source)

  const { data } = await project.calibrate()

  expect(data).toMatchObject({ adopted: true, decision: 'adopted', cases: { commits: 15, negatives: 10 } })
  expect(data.training.span[1]).toBeLessThan(data.heldOut.span[0])
  const after = await project.context(UNSEEN.query)
  expect([pathsOf(after)[0], after.data.calibrated]).toEqual([UNSEEN.page, true])
  expect(after.data).toEqual((await project.context(UNSEEN.query, { strategy: 'calibrated' })).data)
  expect(pathsOf(await project.context(UNSEEN.query, { strategy: 'gated' }))[0]).toBe(UNSEEN.source)
  expect((await project.context('waxing a surfboard')).status).toBe('empty')

  const suite = await project
    .withCases([{ id: 'a', kind: 'positive', query: UNSEEN.query, expectedPaths: [UNSEEN.page] }])
    .suite()
  expect(suite.data.strategies.slice(3).map(({ firstFileHitRate }) => firstFileHitRate.rate)).toEqual([0, 1])
  expect(suite.warnings).toEqual([expect.stringContaining('may have been fitted on these very cases')])
  await project.clean()
  expect(pathsOf(await project.context(UNSEEN.query))[0]).toBe(UNSEEN.source)
})

test('commits to pages do not get a policy adopted that hides the source', async () => {
  const project = handbook(15, [2, 12])

  const { data } = await project.calibrate()

  expect(data).toMatchObject({ adopted: false, decision: 'loses_on_source', onSource: { wins: 0, losses: 2 } })
  expect(pathsOf(await project.context(UNSEEN.query))[0]).toBe(UNSEEN.source)
})

test('feedback alone can get a policy adopted, which all worktrees then use', async () => {
  const project = withFeedback(handbook(), ({ page }) => page)
  const other = plainFolder()
  project.git('worktree', 'add', '--quiet', '--detach', other.root)

  expect((await project.print('calibrate', {})).output).toMatch(/15 from feedback[^]+^Adopted the policy roles x/m)
  expect(pathsOf(await other.context(UNSEEN.query))[0]).toBe(UNSEEN.page)
  expect((await new Project(project.path('handbook')).context(UNSEEN.query)).data.calibrated).toBeUndefined()
  expect((await project.remove('handbook').calibrate()).warnings).toEqual([
    'The policy that was adopted before is dropped.',
    '15 of the feedback entries name no file that is searched, and are not used.',
  ])
})

test.each([
  ['rotated labels', (_, at) => TOPICS[(at + 7) % 15].page, /below_thresholds_in_training|default_is_best/],
  ['labels that the default gets right', ({ source }) => source, /default_is_best/],
  ['a gain in the past that does not last', ({ page, source }, at) => (at < 10 ? page : source), /no_gain_held_out/],
  ['later cases that it cannot find', ({ page }, at) => (at < 10 ? page : UNSEEN.page), /below_thresholds_held_out/],
  ['a gain that could be chance', ({ page, source }, at) => (at % 5 < 2 ? source : page), /no_clear_gain/],
])('a policy trained on %s is not adopted', async (_, usefulOf, decision) => {
  const project = withFeedback(handbook(), usefulOf)
  const { data } = await project.calibrate()

  expect(data).toMatchObject({ adopted: false, decision: expect.stringMatching(decision) })
  expect(JSON.parse(project.text(RESULT)).results).toMatchObject([{ adopted: false }])
  expect(pathsOf(await project.context(UNSEEN.query))[0]).toBe(UNSEEN.source)
})

test('too few cases keep the default, and say so', async () => {
  const project = withFeedback(handbook(), ({ page }) => page)
  const { receipt, output } = await project.print('calibrate', { maxCases: 12 })

  expect(receipt.data).toMatchObject({
    adopted: false,
    decision: 'too_few_cases',
    cases: { feedback: 9, negatives: 3 },
  })
  expect(output).toContain('The default stays: there are too few cases.')
  const asked = await project.context(UNSEEN.query, { strategy: 'calibrated' })
  expect([pathsOf(asked)[0], asked.warnings]).toEqual([UNSEEN.source, [expect.stringMatching(/^No policy is adopted/)]])
})

test('no training case is later than a held-out one, and none is lost', () => {
  const sample = fc.record({ time: fc.integer({ min: 0, max: 30 }), source: fc.constantFrom('feedback', 'commits') })
  const property = fc.property(fc.array(sample, { maxLength: 60, size: 'max' }), (dated) => {
    const { training, heldOut } = split(dated, [])

    expect(new Set([...training, ...heldOut]).size).toBe(dated.length)
    expect(heldOut.length > 0).toBe(dated.length > 0)
    expect(Math.max(...training.map(({ time }) => time))).toBeLessThanOrEqual(
      Math.min(...heldOut.map(({ time }) => time)),
    )
  })
  fc.assert(property, runs(200))
})

test('concepts of the map are cases too', async () => {
  const domain = {
    id: 'accounts',
    description: 'Sessions.',
    boundaries: ['src/auth'],
    landmarks: ['src/auth/session.ts'],
  }
  const project = shop().write({ 'docs/architecture/repo-map.json': { version: 1, domains: [domain] } })

  expect((await project.calibrate()).data.cases.map).toBe(1)
})

test('a result is stale after feedback, with age and when damaged', async () => {
  const project = shop()
  const ran = async (options) => (await project.calibrate({ ifStale: true, ...options })).data.ran

  expect([await ran(), await ran(), await ran({ maxAgeHours: 0 })]).toEqual([true, false, true])
  await project.feedback('expiry', 'src/auth/session.ts')
  expect([await ran(), await ran()]).toEqual([true, false])
  project.write({ [RESULT]: '{"version":1,"results":[{"root":0,"adopted":true,"policy":{"roles":"x"}}]}' })
  expect((await project.context('totalPrice')).data.calibrated).toBeUndefined()
  expect(await ran()).toBe(true)
})

test('the automatic run goes on in later calls, and adopts only when it is complete', async () => {
  const project = handbook(15).configure({ calibration: { auto: true } })
  const log = plainFolder({ listed: '' })
  const count = `echo >> ${log.path('listed')}`
  const hangAtTheThird = `${count}; [ $(wc -l < ${log.path('listed')}) -eq 3 ] && sleep 10`
  const ask = (script) => project.cliReceipt(['context', UNSEEN.query], { env: onListingThePast(script) })

  let calls = 0
  for (; !existsSync(project.path(RESULT)) && calls < 30; calls++)
    expect(pathsOf(await ask(hangAtTheThird))[0]).toBe(UNSEEN.source)

  const listed = log.text('listed').length
  expect(calls).toBeGreaterThan(1)
  // Only the revision that a step was cut off at is listed again.
  expect(listed).toBeLessThan(15 + calls)
  expect(pathsOf(await ask(count))[0]).toBe(UNSEEN.page)
  expect(log.text('listed').length).toBe(listed)
  const { calibratedAt, root, ...automatic } = JSON.parse(project.text(RESULT)).results[0]
  expect((await project.calibrate()).data).toMatchObject(automatic)
  expect([root, Date.parse(calibratedAt) > 0]).toEqual([0, true])
  expect(existsSync(project.path(PAST_INDEX))).toBe(false)
})

test('an automatic run that cannot finish a case stores no result from the others, and rests', async () => {
  const project = handbook(15).configure({ calibration: { auto: true } })
  const log = plainFolder({ listed: '' })
  const count = `echo >> ${log.path('listed')}`
  const failAtTheOldest = `${count}; case "$*" in *${project.git('rev-parse', 'HEAD~15').trim()}*) exit 1;; esac`
  const ask = (script) => project.cliReceipt(['context', UNSEEN.query], { env: onListingThePast(script) })

  await ask(failAtTheOldest)
  expect(existsSync(project.path(PAST_INDEX))).toBe(true)
  for (let calls = 0; existsSync(project.path(PAST_INDEX)) && calls < 30; calls++)
    expect((await ask(failAtTheOldest)).status).toBe('ok')

  const listed = log.text('listed').length
  expect(listed).toBeGreaterThanOrEqual(15 + 2)
  expect(pathsOf(await ask(count))[0]).toBe(UNSEEN.source)
  expect([log.text('listed').length, existsSync(project.path(RESULT))]).toEqual([listed, false])
})

test('without `auto`, a query calibrates nothing', async () => {
  const project = shop().configure({ calibration: { auto: false } })
  await project.context('totalPrice')

  expect(existsSync(project.path(RESULT))).toBe(false)
})
