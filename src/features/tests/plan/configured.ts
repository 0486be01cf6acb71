import { languageOf } from '../../../languages/lookup.js'
import { dotted } from '../../../languages/shared/runner.js'
import { ROOT } from '../../../util/paths.js'
import { asOperand, shellQuote } from '../../../util/shell.js'
import { filled } from '../../../util/text.js'
import type { MapPart } from '../../impact/parts.js'
import { templatesFor, type CommandTemplates } from '../../map/model/test-commands.js'
import { withinLimit, type TestStep } from './detected.js'
import type { Project } from './project.js'

/** One part, and its selected tests. */
export interface PartTests {
  part: MapPart
  tests: readonly string[]
  /** The part is to be tested whole, and we know none of its tests. */
  isBlind: boolean
}

const TAKES_TESTS = /(?<!\$)\{(?:tests|testModules)\}/

export function templatesOf({ resolvedMap, config, files }: Project, { workspace, domain }: MapPart): CommandTemplates {
  const [boundary = ROOT] = resolvedMap.domainNamed(domain ?? '')?.boundaries ?? []
  const path =
    resolvedMap.workspaceNamed(workspace ?? '')?.path ?? resolvedMap.domainIndex.placesOf(boundary)[0] ?? ROOT
  const name = domain ?? resolvedMap.layout.name
  return templatesFor(resolvedMap, { workspace: workspace ?? name, domain: name, path }, config, files)
}

/**
 * The config's test commands. `order` has all selected tests, the likeliest first. `foreign` are the tests that go to
 * a command which seems made for another language.
 */
export function configuredSteps(
  project: Project,
  duties: readonly PartTests[],
  order: readonly string[],
  args: readonly string[],
): { steps: TestStep[]; foreign: string[]; warnings: string[] } {
  const fallbacks = [project.config.commands?.fallbackTest].flat()
  // Parts whose commands differ only in their tests share one command.
  const shared = new Map<string, { values: CommandTemplates['values']; template: string; tests: Set<string> }>()
  for (const { part, tests, isBlind } of duties) {
    const { tests: templates = [], values } = templatesOf(project, part)
    for (const template of templates) {
      // An empty list runs everything, which is right only where we know no test to name.
      const mayRunAll = isBlind && (order.length === 0 || !fallbacks.includes(template))
      if (TAKES_TESTS.test(template) && tests.length === 0 && !mayRunAll) continue
      const id = filled(template, { ...values, tests: '\0', testModules: '\0\0' })
      const all = shared.get(id)?.tests ?? new Set<string>()
      for (const test of tests) all.add(test)
      shared.set(id, { values, template, tests: all })
    }
  }
  const places = new Map(order.map((test, at) => [test, at]))
  const steps = [...shared.values()].flatMap(({ template, values, tests }) =>
    withinLimit(
      [...tests].sort((a, b) => places.get(a)! - places.get(b)!),
      (some) => [[filled(template, { ...values, ...selectionOf(project, some) }), ...args].join(' ')],
    ),
  )
  const foreign = [...shared].flatMap(([id, { template, tests }]) => {
    const [language] = [...project.runners].find(([, runner]) => runner.isOwnCommand?.(id)) ?? []
    if (!language || fallbacks.length !== 1 || fallbacks[0] !== template) return []
    return [...tests].filter((test) => languageOf(test) !== language).map((test) => ({ test, language }))
  })
  const warnings = foreign
    .slice(0, 1)
    .map(
      ({ test, language }) =>
        `${test} is left to commands.fallbackTest, which looks like a command for ${language.name}. Give its part a command.`,
    )
  return { steps, foreign: foreign.map(({ test }) => test), warnings }
}

export function verificationCommands(project: Project, { part, tests }: Pick<PartTests, 'part' | 'tests'>): string[] {
  const { checks, values } = templatesOf(project, part)
  return checks.map((template) => filled(template, { ...values, ...selectionOf(project, tests) }))
}

function selectionOf({ files, runners }: Project, tests: readonly string[]): { tests: string; testModules: string } {
  const moduleOf = (test: string): string => runners.get(languageOf(test))?.moduleNameOf?.(files, test) ?? dotted(test)
  const listed = (names: readonly string[]): string => names.map(asOperand).map(shellQuote).join(' ')
  return { tests: listed(tests), testModules: listed(tests.map(moduleOf)) }
}
