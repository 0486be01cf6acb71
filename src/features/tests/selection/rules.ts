import type { Config } from '../../../repo/config/schema.js'
import { pathMatcher } from '../../../repo/files/path-matcher.js'
import type { ChangeContext } from '../../impact/change-context.js'

export interface Ruling {
  /** By changed path, the nodes of the tests that `tests.rules` gives it. */
  tests: Map<string, number[]>
  warnings: string[]
}

export async function applyRules(
  { snapshot, links, tests }: ChangeContext,
  config: Config,
  changed: readonly string[],
): Promise<Ruling> {
  const ruling: Ruling = { tests: new Map(), warnings: [] }
  const [broken, isTest] = [new Set<string>(), new Set(tests)]
  for (const [at, rule] of (config.tests?.rules ?? []).entries()) {
    const paths = changed.filter(await pathMatcher(snapshot.root, rule.paths))
    if (paths.length === 0) continue
    const named = new Set<number>()
    for (const pattern of rule.tests) {
      const matches = await pathMatcher(snapshot.root, [pattern])
      const found = tests.filter((node) => matches(links.paths[node]!))
      for (const node of found) named.add(node)
      if (found.length > 0) continue
      // Its tests may have moved, and would then never run.
      ruling.warnings.push(`tests.rules[${at}] is not applied: ${pattern} matches no test.`)
      for (const path of paths) broken.add(path)
    }
    for (const path of paths) {
      const own = [links.nodeOf(path) ?? -1].filter((node) => isTest.has(node))
      ruling.tests.set(path, [...(ruling.tests.get(path) ?? own), ...named])
    }
  }
  for (const path of broken) ruling.tests.delete(path)
  return ruling
}
