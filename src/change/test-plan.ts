import type { Config } from '../config/schema.js'
import { moduleSystemOf } from '../languages/imports/index.js'
import { templatesFor, type Templates } from '../map/test-commands.js'
import { shellQuote } from '../receipt/shell.js'
import { filled } from '../receipt/template.js'
import { ROOT } from '../repo/folders.js'
import { groupedBy } from '../repo/grouped.js'
import { memoised } from '../repo/memoised.js'
import { filesOf } from '../repo/remembered.js'
import { keyOf, type Part } from './parts.js'
import { commandOf, detectedCommands } from './runners/detect.js'
import { testScriptIn } from './runners/javascript.js'
import { classOf } from './runners/jvm.js'
import { withinLimit } from './runners/limit.js'
import { dotted, pythonModuleOf } from './runners/python.js'
import { asOperand, type Launch, type Project } from './runners/runner.js'
import type { Setting } from './setting.js'

export interface Order {
  /** The likeliest first. */
  tests: readonly string[]
  /** Their commands from the config run even where no test of theirs is selected. */
  parts: readonly Part[]
  /** Parts that are tested whole, with any tests that we do not know. */
  widened: readonly Part[]
  /** Their verification rules apply. */
  verified: readonly Part[]
  /** Nothing but these tests may run. */
  isExact: boolean
  args: readonly string[]
}

export interface Plan {
  commands: string[]
  /** Selected tests that no command runs. */
  unrun: string[]
  warnings: string[]
}

const TAKES_TESTS = /(?<!\$)\{(?:tests|testModules)\}/

/** Turns tests and parts into shell commands: those of the config where it has any, else those of the tests' runners. */
export class TestPlanner {
  private readonly project: Project

  constructor(
    private readonly setting: Setting,
    config: Config,
  ) {
    const files = filesOf(setting.snapshot)
    this.project = {
      files: { has: (path) => setting.snapshot.listing.files.has(path), text: memoised((path) => files.text(path)) },
      atlas: setting.parts.atlas,
      config,
      importsOf: (path) => setting.links.storedImports.get(path) ?? '',
    }
  }

  readonly isTestable = (part: Part): boolean => (this.templatesOf(part).tests ?? this.scriptOf(part)) !== undefined

  plan({ tests, parts, widened, verified, isExact, args }: Order): Plan {
    const { links, ignored } = this.setting
    const known = this.setting.tests.map((node) => links.paths[node]!)
    const partOf = memoised((test) => this.setting.parts.of(test))
    const byPart = groupedBy(tests, (test) => keyOf(partOf(test)))
    const holding = new Set(known.map((test) => keyOf(partOf(test))))
    const blind = widened.filter((part) => !holding.has(keyOf(part)))
    const involved = new Map([...tests.map(partOf), ...parts, ...widened].map((part) => [keyOf(part), part]))

    // Parts whose commands differ only in their tests share one command.
    const configured = new Map<string, { values: Templates['values']; template: string; tests: string[] }>()
    const left = new Set(tests)
    for (const [key, part] of involved) {
      const { tests: templates, values } = this.templatesOf(part)
      const own = byPart.get(key) ?? []
      if (templates) for (const test of own) left.delete(test)
      for (const template of templates ?? []) {
        // An empty list runs everything, which is right only where we know no test to name.
        const runsAll = blind.some((other) => keyOf(other) === key)
        const isOwn = ![this.project.config.commands?.fallbackTest].flat().includes(template) || known.length === 0
        if (TAKES_TESTS.test(template) && own.length === 0 && !(runsAll && isOwn)) continue
        const id = filled(template, { ...values, tests: '\0', testModules: '\0\0' })
        configured.set(id, { values, template, tests: [...(configured.get(id)?.tests ?? []), ...own] })
      }
    }
    const ranks = new Map(tests.map((test, rank) => [test, rank]))
    const fromConfig = [...configured.values()].flatMap(({ template, values, tests: own }) =>
      withinLimit(
        own.sort((a, b) => ranks.get(a)! - ranks.get(b)!),
        (some) => [[filled(template, { ...values, ...this.selectionOf(some) }), ...args.map(shellQuote)].join(' ')],
      ),
    )
    const wide = new Set(widened.map(keyOf))
    const others = known.filter((test) => !left.has(test))
    const detected = detectedCommands(this.project, {
      tests: [...left],
      others,
      ruledOut: isExact ? [...ignored, ...others] : ignored,
      isWidened: (test) => wide.has(keyOf(partOf(test))),
      args,
    })
    const scripts = this.scriptsOf(blind, known).map((launch) => commandOf(launch, [], args))
    const checks = verified.flatMap((part) => {
      const { checks: templates, values } = this.templatesOf(part)
      return templates.map((template) =>
        filled(template, { ...values, ...this.selectionOf(byPart.get(keyOf(part)) ?? []) }),
      )
    })
    return { ...detected, commands: [...new Set([...fromConfig, ...detected.commands, ...scripts, ...checks])] }
  }

  /** The `test` scripts of the packages in which we know no test. */
  private scriptsOf(blind: readonly Part[], known: readonly string[]): Launch[] {
    return blind
      .filter((part) => !this.templatesOf(part).tests)
      .flatMap((part) => this.scriptOf(part) ?? [])
      .filter(({ folder }) => !known.some((test) => folder === ROOT || test.startsWith(`${folder}/`)))
  }

  private scriptOf({ workspace }: Part): Launch | undefined {
    return testScriptIn(this.project, this.project.atlas.workspaceNamed(workspace ?? '')?.path ?? ROOT)
  }

  private templatesOf({ workspace, domain }: Part): Templates {
    const { atlas, config, files } = this.project
    const [boundary = ROOT] = atlas.domainNamed(domain ?? '')?.boundaries ?? []
    const path = atlas.workspaceNamed(workspace ?? '')?.path ?? atlas.territory.placesOf(boundary)[0] ?? ROOT
    const name = domain ?? atlas.layout.name
    return templatesFor(atlas, { workspace: workspace ?? name, domain: name, path }, config, files)
  }

  private selectionOf(tests: readonly string[]): { tests: string; testModules: string } {
    const moduleOf = (test: string): string => {
      const system = moduleSystemOf(test)
      return system === 'python'
        ? pythonModuleOf(this.project.files, test)
        : system === 'jvm'
          ? classOf(test)
          : dotted(test)
    }
    const listed = (names: readonly string[]): string => names.map(asOperand).map(shellQuote).join(' ')
    return { tests: listed(tests), testModules: listed(tests.map(moduleOf)) }
  }
}
