import type { Config } from '../config/schema.js'
import { languageOf } from '../languages/index.js'
import type { Language } from '../languages/types.js'
import { affectedParts } from './affected.js'
import type { TestsData } from './data.js'
import { rankTests } from './ranking/rank.js'
import { selectTests } from './select.js'
import type { Setting } from './setting.js'
import type { Study } from './study.js'
import { isTestable, planTests, projectOf, type Plan } from './test-plan.js'
import { wideningsByMap, wideningsOf } from './widen.js'

export interface AffectedTests extends Plan, Pick<TestsData, 'scope' | 'widened'> {
  /** Those to run, the likeliest first. */
  tests: { path: string; reason: () => string }[]
  /** Of those that no command runs, the ones in the language of a changed file. */
  essential: string[]
  /** How many `top` left out. */
  dropped: number
}

/** `args` go to each test command. */
export function affectedTests(
  setting: Setting,
  study: Study,
  config: Config,
  { top = Infinity, args }: { top?: number; args: readonly string[] },
): AffectedTests {
  const { links } = setting
  const project = projectOf(setting, config)
  const affected = affectedParts(setting, study)
  const widenings = [
    ...wideningsOf(setting, study, (part) => isTestable(project, part)),
    ...wideningsByMap(setting, study, affected),
  ]
  const selection = selectTests(setting, study, widenings)
  const ranked = rankTests(setting, study, selection.keys())
  const tests = ranked.slice(0, top).map((node) => ({ path: links.paths[node]!, reason: selection.get(node)! }))
  const dropped = ranked.length - tests.length
  const widened = widenings.flatMap((widening) => widening.parts)
  const isEverything = widenings.some(({ to }) => to === null)
  const plan = planTests(setting, project, {
    tests: tests.map(({ path }) => path),
    parts: dropped > 0 ? [] : [...affected.values()],
    widened: dropped > 0 ? [] : widened,
    verified: [...affected.values()],
    isExact: dropped > 0,
    args,
  })
  const languages = new Set<Language | undefined>(study.counted.flatMap((path) => languageOf(path) ?? []))
  const isAll = isEverything || (ranked.length === setting.tests.length && ranked.length > 1)
  return {
    ...plan,
    scope: isAll ? 'all' : ranked.length + plan.commands.length > 0 ? 'some' : 'none',
    tests,
    essential: plan.unrun.filter((test) => languages.has(languageOf(test))),
    dropped,
    widened: widenings.flatMap(({ causes, to }) => causes.map(({ path, reason }) => ({ path, reason, to }))),
  }
}
