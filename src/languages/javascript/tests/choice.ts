import { groupedBy, memoised } from '../../../util/collections.js'
import { parentOf, ROOT, upwardFrom } from '../../../util/paths.js'
import { nearestWith, type RunnerInput } from '../../shared/runner.js'
import { Claim } from './scopes.js'
import type { ScopedCall, TestScript, TestSetups } from './setups.js'
import { statedToolFinder } from './stated-tool.js'
import { DENO, isForCypress, NODE, PLAYWRIGHT, TEST_TOOLS, VITEST, type TestTool } from './tools.js'
import { namingScriptFinder } from './whole-script.js'

/** How a test is run. */
export interface ScriptChoice {
  /** The scripts that are narrowed to it, and the calls in them that are given it. */
  scripts: TestScript[]
  calls: ScopedCall[]
  /** A script that is run whole instead, since we cannot see how it starts a runner. The others then stand behind it. */
  opaque?: TestScript
}

const NO_CALLS: ScriptChoice = { scripts: [], calls: [] }

/** Gives the project's own way to run each test: the nearest script whose runner takes it, else that runner by itself. */
export function scriptChooser(project: RunnerInput, setups: TestSetups): (test: string) => ScriptChoice | undefined {
  const toolOf = toolFinder(project, setups)
  const namingScript = namingScriptFinder(setups)
  const bare = memoised((tool: TestTool) => memoised((folder) => setups.bare(tool, folder)))

  const byDependency = (test: string, stated: TestTool | undefined): ScriptChoice | undefined => {
    const found = upwardFrom(parentOf(test)).flatMap((folder) =>
      (stated ? [stated] : TEST_TOOLS).flatMap((tool) =>
        setups.dependenciesIn(folder).includes(tool.dependency ?? '') ? bare(tool)(folder) : [],
      ),
    )
    const home = stated === NODE ? ROOT : nearestWith(project.files, test, ['package.json', ...(stated?.configs ?? [])])
    const script = found[0] ?? (stated && bare(stated)(home ?? ROOT))
    return script && { scripts: [script], calls: script.calls }
  }

  return memoised((test) => {
    const near = setups.above(parentOf(test))
    if (isForCypress(test)) {
      const opaque = near.find(
        ({ text, name }) => name !== undefined && /\bcypress(?: run|:run)?\b(?! open)/.test(text),
      )
      return opaque && { ...NO_CALLS, opaque }
    }
    const stated = toolOf(test)
    const fits = ({ tool }: ScopedCall): boolean => !stated || tool === stated || tool.imported === stated.imported
    const taking = (scripts: readonly TestScript[]): ScriptChoice | undefined =>
      firstAccepted(test, scripts, (call) => fits(call) && call.claimOn(test) >= Claim.likely)
    // Without an import, a test is not that of a browser's runner or of another runtime just because they might take it.
    const perhapsTaking = (scripts: readonly TestScript[]): ScriptChoice | undefined =>
      firstAccepted(
        test,
        scripts,
        (call) =>
          fits(call) &&
          (stated !== undefined || (call.claimOn(test) > Claim.no && call.tool !== PLAYWRIGHT && !call.tool.global)),
      )

    for (const folder of upwardFrom(parentOf(test))) {
      const scripts = setups.scriptsIn(folder)
      const scripted = taking(scripts)
      if (scripted) return scripted
      const naming = namingScript(folder, test)
      if (naming) return { ...NO_CALLS, opaque: naming }
      const main = scripts.find(({ name }) => name === 'test')
      const mayRunIt = main !== undefined && main.unknown.length > 0 && !stated?.takesAnyFile && stated !== PLAYWRIGHT
      if (mayRunIt && main.calls.length === 0) {
        const behind =
          taking(setups.configsIn(folder)) ?? perhapsTaking(setups.configsIn(folder)) ?? byDependency(test, stated)
        return { ...(behind?.scripts[0]!.folder === folder ? behind : NO_CALLS), opaque: main }
      }
      if (scripts.some(({ calls }) => calls.length > 0)) {
        const guessed =
          taking(setups.configsIn(folder)) ??
          (mayRunIt && test.includes('.test-d.') ? undefined : perhapsTaking(scripts))
        if (guessed) return guessed
      }
      if (mayRunIt) return { ...NO_CALLS, opaque: main }
    }
    return taking(near) ?? perhapsTaking(near) ?? byDependency(test, stated)
  })
}

/** The first script with a call that is accepted. Where its config is computed, each other config of that runner is given the test too. */
function firstAccepted(
  test: string,
  scripts: readonly TestScript[],
  accepts: (call: ScopedCall) => boolean,
): ScriptChoice | undefined {
  const pairs = scripts.flatMap((script) => script.calls.filter(accepts).map((call) => ({ script, call })))
  const [first] = pairs
  if (!first) return undefined
  const own = pairs.filter(({ script }) => script === first.script)
  const alike = own.some(({ call }) => call.claimOn(test) === Claim.yes)
    ? []
    : pairs.filter(({ script, call }) => script.folder === first.script.folder && call.tool === first.call.tool)
  const chosen = [...own, ...[...groupedBy(alike, ({ call }) => call.config).values()].map(([pair]) => pair!)]
  return {
    scripts: [...new Set(chosen.map(({ script }) => script))],
    calls: [...new Set(chosen.map(({ call }) => call))],
  }
}

/** Gives the runner that a test's own text asks for. */
function toolFinder(project: RunnerInput, setups: TestSetups): (test: string) => TestTool | undefined {
  const statedBy = statedToolFinder(project)
  return (test) => {
    if (project.hintsOf(test).traits.includes('inline')) return VITEST
    const has = (sign: RegExp): boolean => sign.test(project.files.text(test) ?? '')
    const calls = setups.above(parentOf(test)).flatMap((script) => script.calls)
    // A test for another runner may use a runtime's global too, as a mock, so a script has to name it.
    const runtime = calls.find(
      ({ tool, operands, claimOn }) =>
        tool.global && operands.length > 0 && claimOn(test) === Claim.yes && has(tool.global),
    )
    const mayBeDeno =
      calls.some(({ tool }) => tool === DENO) ||
      project.importsOf(test).some(({ specifier }) => /^(?:jsr:|@std\/|https:\/\/)/.test(specifier)) ||
      nearestWith(project.files, test, DENO.configs) !== undefined
    return runtime?.tool ?? (mayBeDeno && has(/^[ \t]*Deno\.test\b/m) ? DENO : statedBy(test))
  }
}
