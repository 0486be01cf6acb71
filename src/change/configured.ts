import { moduleSystemOf } from '../languages/imports/index.js'
import { templatesFor, type Templates } from '../map/test-commands.js'
import { shellQuote } from '../receipt/shell.js'
import { filled } from '../receipt/template.js'
import { ROOT } from '../repo/folders.js'
import type { Part } from './parts.js'
import { classOf } from './runners/jvm.js'
import { withinLimit } from './runners/limit.js'
import { dotted, pythonModuleOf } from './runners/python.js'
import { asOperand, type Project } from './runners/runner.js'

/** One part, and its selected tests. */
export interface Duty {
  part: Part
  tests: readonly string[]
  /** It is to be tested whole, and we know none of its tests. */
  isBlind: boolean
}

const TAKES_TESTS = /(?<!\$)\{(?:tests|testModules)\}/
const RUNS_JAVASCRIPT =
  /^(?:node|npx|(?:(?:pnpm|yarn|bun) (?:exec |run )?)?(?:vitest|jest|mocha))\b|^(?:npm|pnpm|yarn|bun)\b/

export function templatesOf({ atlas, config, files }: Project, { workspace, domain }: Part): Templates {
  const [boundary = ROOT] = atlas.domainNamed(domain ?? '')?.boundaries ?? []
  const path = atlas.workspaceNamed(workspace ?? '')?.path ?? atlas.territory.placesOf(boundary)[0] ?? ROOT
  const name = domain ?? atlas.layout.name
  return templatesFor(atlas, { workspace: workspace ?? name, domain: name, path }, config, files)
}

/** The config's test commands. `order` has all selected tests, the likeliest first. */
export function configuredCommands(
  project: Project,
  duties: readonly Duty[],
  order: readonly string[],
  args: readonly string[],
): { commands: string[]; warnings: string[] } {
  const fallbacks = [project.config.commands?.fallbackTest].flat()
  // Parts whose commands differ only in their tests share one command.
  const shared = new Map<string, { values: Templates['values']; template: string; tests: Set<string> }>()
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
  const commands = [...shared.values()].flatMap(({ template, values, tests }) =>
    withinLimit(
      [...tests].sort((a, b) => places.get(a)! - places.get(b)!),
      (some) => [[filled(template, { ...values, ...selectionOf(project, some) }), ...args.map(shellQuote)].join(' ')],
    ),
  )
  const foreign = [...shared]
    .flatMap(([id, { template, tests }]) =>
      fallbacks.length === 1 && fallbacks[0] === template && RUNS_JAVASCRIPT.test(id) ? [...tests] : [],
    )
    .find((test) => moduleSystemOf(test) !== 'javascript')
  const doubt = 'is left to commands.fallbackTest, which looks like a command for JavaScript. Give its part a command.'
  return { commands, warnings: foreign === undefined ? [] : [`${foreign} ${doubt}`] }
}

export function verificationCommands(project: Project, { part, tests }: Pick<Duty, 'part' | 'tests'>): string[] {
  const { checks, values } = templatesOf(project, part)
  return checks.map((template) => filled(template, { ...values, ...selectionOf(project, tests) }))
}

function selectionOf({ files }: Project, tests: readonly string[]): { tests: string; testModules: string } {
  const moduleOf = (test: string): string => {
    const system = moduleSystemOf(test)
    return system === 'python' ? pythonModuleOf(files, test) : system === 'jvm' ? classOf(test) : dotted(test)
  }
  const listed = (names: readonly string[]): string => names.map(asOperand).map(shellQuote).join(' ')
  return { tests: listed(tests), testModules: listed(tests.map(moduleOf)) }
}
