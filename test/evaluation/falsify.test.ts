import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { handbook, TOPICS } from '../support/handbook.js'
import { shop } from '../support/shop.js'

const casesOf = (topics, more = {}) =>
  topics.map(({ query, page }, at) => ({ id: `c${at}`, kind: 'positive', query, expectedPaths: [page], ...more }))

test('a real gain survives, one extra win is inconclusive, and a loss falsifies', async () => {
  const project = handbook(15)
  const later = TOPICS.slice(15)
  const { receipt, output } = await project.withCases(casesOf(later)).print('bench falsify', { suite: 'suite.json' })

  expect(receipt.data).toMatchObject({ verdict: 'survives-this-test', againstFixed: { wins: 8, losses: 0 } })
  expect(receipt.data.targets[0].calibrated.decision).toBe('adopted')
  expect(receipt.data.targets[0].placebo.decision).not.toBe('adopted')
  expect(output).toMatch(/^survives-this-test: .*\nAgainst fixed gating: won 8, lost 0, tied 0; p = 0.004\.$/m)
  expect(existsSync(project.path('.git/repo-context/calibration.json'))).toBe(false)

  const one = await project.withCases(casesOf(later.slice(0, 1))).falsify({ maxCases: 16 })
  expect(one.data).toMatchObject({ verdict: 'inconclusive', againstFixed: { wins: 1, losses: 0, p: 0.5 } })
  const inSource = casesOf(later.map(({ query, source }) => ({ query, page: source })))
  expect((await project.withCases(inSource).falsify({ maxCases: 16 })).data).toMatchObject({
    verdict: 'falsified',
    ground: 'loses_to_fixed',
  })
})

test('a policy that would not be adopted is reported, and decides nothing', async () => {
  const inSource = TOPICS.slice(15).map(({ query, source }) => ({ query, page: source }))
  const { receipt, output } = await handbook(3)
    .withCases(casesOf(inSource))
    .print('bench falsify', { suite: 'suite.json' })

  expect(receipt.data).toMatchObject({ verdict: 'inconclusive', ground: 'nothing_adopted', againstFixed: { ties: 8 } })
  expect(output).toContain('Had the best policy always been adopted: won 0, lost 8, tied 0; p = 0.004 for the loss.')
})

test("it trains on nothing later than the suite's earliest case, and on none of its queries", async () => {
  const project = handbook(8)
  await project.feedback(TOPICS[20].query, TOPICS[20].page)
  const trainedOn = async (cases) => (await project.withCases(cases).falsify()).data.targets[0].calibrationCases - 10
  const [old, recent] = [
    casesOf([TOPICS[9]], { commit: 'HEAD~5' }),
    casesOf([TOPICS[10]], { id: 'recent', commit: 'HEAD' }),
  ]

  expect(await trainedOn([...recent, ...old])).toBe(3)
  expect(await trainedOn(casesOf([TOPICS[9]]))).toBe(9)
  expect(await trainedOn(casesOf([TOPICS[20]]))).toBe(8)
})

test('fingerprints follow the cases and the files, and not the clone', async () => {
  const cases = [{ id: 'a', kind: 'positive', query: 'totalPrice', expectedPaths: ['src/cart/price.ts'] }]
  const fingerprints = async (project) => {
    const { data } = await project.falsify({ maxCases: 1 })
    return [data.suiteFingerprint, data.targets[0].snapshotFingerprint]
  }
  const project = shop().withCases(cases)
  const [suite, snapshot] = await fingerprints(project)

  expect(await fingerprints(project.clone().withCases(cases))).toEqual([suite, snapshot])
  expect(await fingerprints(project.withCases([{ ...cases[0], budget: 900 }]))).toEqual([
    expect.not.stringMatching(suite),
    snapshot,
  ])
  expect(await fingerprints(project.withCases(cases).write({ 'src/clock.ts': '' }))).toEqual([
    suite,
    expect.not.stringMatching(snapshot),
  ])
})
