import { posix } from 'node:path'
import { upwardFrom } from '../../../util/paths.js'
import { simpleCommandsOf, withEdits, withoutOptions, type ShellSpan } from '../../../util/shell-commands.js'
import { inFolder, shellQuote } from '../../../util/shell.js'
import { entryOf } from '../../../util/text.js'
import { asOneStep, toolCallOf } from './scripts.js'
import type { ScopedCall, TestScript, TestSetups } from './setups.js'
import { NODE, VITEST } from './tools.js'

type Edit = readonly [ShellSpan, string]

export interface Narrowing {
  /** The files for each call of the script, from the root. Undefined leaves the script its own lists. */
  filesFor: ((call: ScopedCall) => readonly string[]) | undefined
  /** The user's own arguments, as shell text. */
  args: readonly string[]
  /** Whether a call may find that none of its files is its own. */
  isTolerant: boolean
  /** Whether code reads the variables that a package manager sets for a script. */
  needsScriptVariables: boolean
}

/** Stands for a command that was taken out, until its `&&` is gone too. */
const NOTHING = 'true'

/** A script as a command for the root, with all that it does kept and only its lists of tests replaced. */
export function narrowed(setups: TestSetups, script: TestScript, narrowing: Narrowing): string {
  const edits = script.calls.flatMap((call) => editsOf(setups, call, narrowing))
  const text = withEdits(script.text, [...edits, ...(narrowing.filesFor ? withoutCoverageChecks(script) : [])])
    .replace(/(?<=^|\(|&& )true && /g, '')
    .replace(/ && true(?=$|\))/g, '')
  const command = outsideManager(setups, script, text, narrowing.needsScriptVariables)
  return inFolder(script.folder, command)
}

function editsOf(setups: TestSetups, call: ScopedCall, { filesFor, args, isTolerant }: Narrowing): Edit[] {
  const { tool, command, program, verb, operands, config } = call
  const files = filesFor?.(call).map((path) => posix.relative(command.folder, path))
  if (files?.length === 0) return [[command, NOTHING]]

  const limitsCoverage =
    files &&
    tool.withoutThresholds &&
    /[tT]hresholds?\b/.test(setups.files.text(config) ?? call.args.map(({ text }) => text).join())
  const own = withoutOptions(
    withoutOptions(call.args, { alone: tool.dropped }).filter((word) => !files || !operands.includes(word)),
    {
      alone: limitsCoverage
        ? /^--(?:coverage|collectCoverage)/
        : files && /^--test-coverage-(?:lines|branches|functions)$/,
    },
  ).map(({ text }) => text)
  const ours = [
    ...(limitsCoverage ? [tool.withoutThresholds!] : []),
    ...(isTolerant && tool.tolerance && !own.includes(tool.tolerance) ? [tool.tolerance] : []),
  ]
  const list = files ? tool.select(files).map(shellQuote) : []
  // Without its verb, Vitest goes on watching.
  const start = tool === VITEST ? ['run'] : verb ? [verb.text] : []
  const kept = tool === VITEST ? own.filter((word) => word !== '--run') : own
  const listed = operands.map(({ text }) => text)
  const words = tool.isListFirst
    ? [...list, ...kept, ...ours, ...args]
    : tool === NODE
      ? // Node would take an option that follows a file for another file.
        [...kept.filter((word) => !listed.includes(word)), ...args, ...(files ? list : listed)]
      : [...kept, ...ours, ...list, ...args]
  return [[{ pos: program.end, end: command.words.at(-1)!.end }, ['', ...start, ...words].join(' ')]]
}

/** A part of the tests cannot reach the coverage that all of them must. */
function withoutCoverageChecks({ text, folder }: TestScript): Edit[] {
  return simpleCommandsOf(text, folder).flatMap((command): Edit[] => {
    const at = command.words.findIndex(({ value }) => /^(?:c8|nyc)$/.test(value))
    if (at < 0) return []
    const [wrapper, ...rest] = command.words.slice(at)
    const call = toolCallOf(command)
    if (!call) return /^(?:check-coverage|report)$/.test(rest[0]?.value ?? '') ? [[command, NOTHING]] : []
    const checks = rest.filter(({ value, pos }) => pos < call.program.pos && /^--(?:100|check-coverage)/.test(value))
    return [
      [wrapper!, `${wrapper!.text} --check-coverage=false`],
      ...checks.map(({ pos, end }): Edit => [{ pos: pos - 1, end }, '']),
    ]
  })
}

/** How each package manager starts an installed program, without downloading one. */
const EXEC: Record<string, string> = { npm: 'npx --no-install', pnpm: 'pnpm exec', yarn: 'yarn run', bun: 'bun run' }
const ON_EVERY_PATH =
  /^(?:cd|export|set|true|exit|echo|rm|mkdir|cp|mv|cat|tee|make|node|npm|npx|pnpm|yarn|bun|bunx|deno)$/

/** Shell text that finds the package's programs, as it does in a script. */
function outsideManager(
  setups: TestSetups,
  { folder, name }: TestScript,
  text: string,
  needsVariables: boolean,
): string {
  const manager = setups.managerIn(folder)
  const commands = simpleCommandsOf(text).filter(({ words }) => words.length > 0)
  const installed = new Set(upwardFrom(folder).flatMap((above) => setups.dependenciesIn(above)))
  const local = commands.filter(({ words }) => !ON_EVERY_PATH.test(words[0]!.value))
  const isInstalled = local.every((command) => {
    const program = command.words[0]!.value
    // `yarn run jest` would start a script of that name.
    const isShadowed =
      EXEC[manager]!.endsWith(' run') && entryOf(setups.scriptsOf(folder).scripts, program) !== undefined
    const isKnown =
      toolCallOf(command)?.program === command.words[0] ||
      installed.has(program) ||
      /^(?:cross-env|c8|nyc|tsc)$/.test(program)
    return isKnown && !isShadowed && !program.includes('/')
  })
  // A program that Node starts finds the runner only by the search path.
  const isWrapped = commands.some(
    (command) =>
      command.words[0]!.value === 'node' && /^(?!node$)[\w-]+$/.test(toolCallOf(command)?.program.value ?? ''),
  )
  if (isInstalled && !isWrapped && !(name && needsVariables) && !/\$\{?npm_/.test(text))
    return asOneStep(
      withEdits(
        text,
        local.map(({ words }) => [words[0]!, `${EXEC[manager]!} ${words[0]!.text}`]),
      ),
    )
  const script = shellQuote(name && needsVariables ? `export npm_lifecycle_event=${shellQuote(name)}; ${text}` : text)
  if (manager === 'pnpm' || manager === 'bun') return `${EXEC[manager]!} sh -c ${script}`
  return setups.scriptsOf(folder).hasHooks ? `npx --no-install --script-shell=sh -c ${script}` : `yarn exec ${script}`
}
