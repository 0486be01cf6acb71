import { moduleSystemOf } from '../languages/imports/index.js'
import { reasonFor } from './reasons.js'
import type { Setting } from './setting.js'
import type { Study } from './study.js'
import type { Widening } from './widen.js'

/** A test changes with a file in this share of its commits or more, before history alone selects it. */
const LEAST_SHARE = 0.2

/** By node, why each test should run. Most reasons are never shown, so they are put into words on demand. */
export type Selection = Map<number, () => string>

export function selectTests(setting: Setting, study: Study, widenings: readonly Widening[]): Selection {
  const { links, parts, isTest, cochange } = setting
  const { reach, unseen } = study
  const selection: Selection = new Map()
  const select = (node: number | undefined, reason: () => string): void => {
    if (node !== undefined && isTest[node] && !selection.has(node)) selection.set(node, reason)
  }
  const doubts = new Map(unseen.map(({ path, reason }) => [path, reason]))
  for (const node of setting.tests.filter((test) => reach.has(test)))
    select(node, () =>
      [reasonFor(setting, study, node), doubts.get(links.paths[reach.origins[node]!]!) ?? []].flat().join('; '),
    )
  for (const { causes, tests } of widenings) for (const node of tests) select(node, () => causes[0]!.reason)
  for (const path of study.counted.filter((changed) => !setting.isOnlyTest(changed))) {
    if (selection.size === setting.tests.length) break
    const isAkin = (test: string): boolean =>
      moduleSystemOf(test) === moduleSystemOf(path) &&
      [null, parts.of(path).workspace].includes(parts.of(test).workspace)
    for (const test of setting.namesakesOf(path).filter(isAkin))
      select(links.nodeOf(test), () => `is named after ${path}`)
    for (const [test, { commits }] of cochange.habitsOf(path, LEAST_SHARE))
      select(links.nodeOf(test), () => `changed with ${path} in ${commits} commits`)
  }
  if (study.counted.length + study.passedOver.length > 0)
    for (const node of setting.always) select(node, () => 'is always run, by tests.always')
  return selection
}
