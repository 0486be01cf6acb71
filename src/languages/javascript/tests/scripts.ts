import { simpleCommandsOf, withEdits, type ShellWord, type SimpleCommand } from '../../../util/shell-commands.js'
import { shellQuote } from '../../../util/shell.js'
import { entryOf, escapeRegExp } from '../../../util/text.js'
import { TEST_TOOLS, type TestTool } from './tools.js'

/** The scripts of one package, and the words that run one of them. */
export interface PackageScripts {
  scripts: Partial<Record<string, string>>
  run: string
  /** Whether the package manager runs `pretest` and `posttest` around `test`. */
  hasHooks: boolean
}

/** Where a command of a script starts a runner. */
export interface ToolCall {
  tool: TestTool
  command: SimpleCommand
  /** The runner's own word, and the verb after it. */
  program: ShellWord
  verb: ShellWord | undefined
  args: ShellWord[]
}

/** These start the program that follows them, on this machine. */
const WRAPPER =
  /^(?:env|exec|time|timeout|nice|cross-env|dotenvx?|env-cmd|c8|nyc|istanbul|node|tsx|ts-node|babel-node|npx|bunx|npm|pnpm|yarn|bun|xvfb-\w+|(?:ba)?sh|\.{0,2}\/.*|scripts\/.*)$/
const MOST_NESTED = 4
const LONGEST_SCRIPT = 20_000

export function toolCallOf(command: SimpleCommand): ToolCall | undefined {
  const { words } = command
  const values = words.map(({ value }) => value)
  for (const tool of TEST_TOOLS) {
    const at = values.findIndex((word) => tool.program.test(word))
    const isNamedOnly = /^(?:-F|--filter|--workspace|workspace|install|add)$/.test(values[at - 1] ?? '')
    if (at < 0 || isNamedOnly || (at > 0 && !WRAPPER.test(values[0]!))) continue
    const next = values[at + 1] ?? ''
    // Node's mark may stand anywhere among its options.
    if (
      tool.mark &&
      !tool.mark.test(next) &&
      !values.slice(at).some((word) => word[0] === '-' && tool.mark!.test(word))
    )
      continue
    if (
      !tool.mark &&
      /^(?:bench|list|related|init|typecheck|--(?:version|listTests|clearCache|showConfig|merge-reports))$/.test(next)
    )
      continue
    const verb = (tool.mark ?? /^(?:run|watch|dev)$/).test(next) && next[0] !== '-' ? words[at + 1] : undefined
    return { tool, command, program: words[at]!, verb, args: words.slice(at + (verb ? 2 : 1)) }
  }
  return undefined
}

/** A script as one text, with its hooks, and with the scripts that lead to a runner written out in it. */
export function expandedScript(known: PackageScripts, name: string): string {
  const budget = { left: LONGEST_SCRIPT }
  const expand = (script: string, args: string, around: readonly string[]): string => {
    const written = [entryOf(known.scripts, script)!.trim(), args].join(' ').trim()
    const text = withEdits(
      written,
      simpleCommandsOf(written).flatMap((command) => spelledOut(known, command)),
    )
    budget.left -= text.length
    const edits = simpleCommandsOf(text).flatMap((command) => {
      const called = calledScriptOf(known, command)
      if (!called || around.includes(called.name) || around.length > MOST_NESTED || budget.left < 0) return []
      const inner = expand(called.name, called.args, [...around, called.name])
      const inlined = simpleCommandsOf(inner).some(toolCallOf) ? inPlaceOf(called.before, inner) : undefined
      return inlined === undefined ? [] : [[{ pos: command.pos, end: command.words.at(-1)!.end }, inlined] as const]
    })
    const hook = (when: string): string[] =>
      known.hasHooks && entryOf(known.scripts, when + script) ? [`${known.run} ${shellQuote(when + script)}`] : []
    const body = withEdits(text, edits)
    const hasHooks = hook('pre').length + hook('post').length > 0
    return hasHooks ? [...hook('pre'), asOneStep(body), ...hook('post')].join(' && ') : body
  }
  return expand(name, '', [name])
}

/** `run-s a b` as a chain of package scripts. */
function spelledOut({ scripts, run }: PackageScripts, command: SimpleCommand): (readonly [SimpleCommand, string])[] {
  const [program, ...words] = command.words.map(({ value }) => value)
  const patterns = words.filter((word) => !/^(?:-[spl]|--(?:serial|parallel|print-label|silent))$/.test(word))
  if (!/^(?:run-[sp]|npm-run-all)$/.test(program ?? '') || command.assignments.length > 0) return []
  if (!patterns.every((word) => /^\w[\w:.-]*\*?$/.test(word))) return []
  const names = patterns.flatMap((pattern) => {
    const matcher = new RegExp(`^${pattern.split('*').map(escapeRegExp).join('[^:]*')}$`)
    return Object.keys(scripts).filter((name) => matcher.test(name))
  })
  return names.length > 0 ? [[command, names.map((name) => `${run} ${shellQuote(name)}`).join(' && ')]] : []
}

/** The script of the same package that a command runs, with what stands before and after its name. */
export function calledScriptOf(
  { scripts }: PackageScripts,
  { assignments, words, folder }: SimpleCommand,
): { name: string; before: ShellWord[]; args: string } | undefined {
  const at = words.findIndex(({ value }) => /^(?:npm|pnpm|yarn|bun|deno|node)$/.test(value))
  if (at < 0 || folder !== '.' || (at > 0 && !WRAPPER.test(words[0]!.value))) return undefined
  const rest = words.slice(at + 1).filter(({ value }, place) => place > 2 || !/^(?:-s|--silent)$/.test(value))
  const isSaid = /^(?:run|run-script|task|--run)$/.test(rest[0]?.value ?? '')
  const [name, ...args] = rest.slice(Number(isSaid))
  const manager = words[at]!.value
  const isCalled = isSaid || /^(?:pnpm|yarn)$/.test(manager) || (manager === 'npm' && name?.value === 'test')
  if (!name || !isCalled || !entryOf(scripts, name.value)) return undefined
  // To npm, an option before `--` is its own, and may name other packages.
  if (manager === 'npm' && args[0] && args[0].value !== '--') return undefined
  const passed = args.slice(Number(args[0]?.value === '--')).map(({ text }) => text)
  return { name: name.value, before: [...assignments, ...words.slice(0, at)], args: passed.join(' ') }
}

/** A script behind the variables and wrappers that stood before its name. Undefined where no shell text says the same. */
function inPlaceOf(before: readonly ShellWord[], inner: string): string | undefined {
  const commands = simpleCommandsOf(inner)
  const texts = before.map(({ text }) => text)
  const variables = texts.filter((text) => !/^(?:cross-env|env)$/.test(text))
  const onlySets = variables.every((text) => /^\w+=/.test(text))
  if (commands.length === 1)
    return [
      ...(onlySets ? variables : texts),
      ...(!onlySets && commands[0]!.assignments.length > 0 ? ['env'] : []),
      inner,
    ].join(' ')
  if (!onlySets) return undefined
  return variables.length > 0 ? `(export ${variables.join(' ')} && ${asOneStep(inner)})` : asOneStep(inner)
}

/** Shell text that can stand in a chain of `&&`, and leaves the shell as it was. */
export function asOneStep(text: string): string {
  const isChain = !/[;|\n#]|(?<![&>])&(?!&)|(?:^|&& )(?:cd|export) /.test(text.replace(/'[^']*'/g, ''))
  return isChain ? text : `(${text}${text.includes('#') ? '\n' : ''})`
}
