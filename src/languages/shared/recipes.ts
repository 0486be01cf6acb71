import type { Files } from '../../repo/files/cached.js'
import { simpleCommandsOf, type ShellWord } from '../../util/shell-commands.js'
import { textIn } from './ecosystem.js'

const TASK_FILES = ['Makefile', 'GNUmakefile', 'makefile', 'justfile', 'Justfile']
const SCRIPTS = ['scripts/test.sh', 'scripts/test', 'script/test', 'test.sh']
const LONGEST_VALUE = 2000

/** How the project's own script starts a runner. */
export interface RecipeCall {
  /** Assignments, as shell text. */
  variables: string[]
  /** What follows the runner's name, without the words that only the script can work out. */
  args: ShellWord[]
}

/** The shell text that tests a folder: the `test` target of its Makefile or justfile, and its test script. */
export function recipesIn(files: Files, folder: string): string[] {
  const textsOf = (names: readonly string[]): string[] => names.flatMap((name) => textIn(files, folder, name) ?? [])
  return [...textsOf(TASK_FILES).map(testRecipeOf), ...textsOf(SCRIPTS)]
}

/** The commands of the target `test`, after those of the targets that it needs. */
export function testRecipeOf(makefile: string): string {
  const text = makefile.replaceAll('\r\n', '\n').replaceAll('\\\n', ' ')
  const values = new Map<string, string>()
  for (const [, name, value] of text.matchAll(/^(\w+)[ \t]*[:?]?=([^\n#]*)/gm)) values.set(name!, value!.trim())
  const expanded = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]/g, (all, name: string) => values.get(name) ?? all).slice(0, LONGEST_VALUE)
  const rules = new Map<string, { needs: string[]; lines: string[] }>()
  for (const [, name, needs, body] of text.matchAll(/^([\w-]+)(?: [^:\n]*)?:(?!=)(.*)((?:\n[ \t].*)*)/gm))
    rules.set(name!, { needs: needs!.split('#')[0]!.split(/\s+/), lines: body!.split('\n').slice(1) })
  const targets = new Set(['test'])
  for (const target of targets) for (const needed of rules.get(target)?.needs ?? []) targets.add(needed)
  const exported = [...text.matchAll(/^export (\w+)[ \t]*[:?]?=[ \t]*([^\s#]+)$/gm)]
  const lines = [...targets].flatMap((target) => rules.get(target)?.lines ?? [])
  return [
    ...exported.map(([, name, value]) => `export ${name!}=${value!}`),
    // Each line has a shell of its own.
    ...lines.map((line) => `(${expanded(expanded(line.replace(/^\s*[@+-]*/, '')))}\n)`),
  ].join('\n')
}

/** The first call of a runner that works in the script's own folder. `argumentsAt` finds its first argument, or gives 0. */
export function callIn(recipes: readonly string[], argumentsAt: (words: string[]) => number): RecipeCall | undefined {
  const isOpen = ({ text }: ShellWord): boolean => /[$`]|\{[{\w]/.test(text.replaceAll('$PWD', ''))
  const isAssignment = ({ text }: ShellWord): boolean => /^[A-Za-z_]\w*=/.test(text)
  for (const recipe of recipes) {
    const exported: ShellWord[] = []
    for (const { assignments, words, folder } of simpleCommandsOf(recipe)) {
      const values = words.map(({ value }) => value)
      if (values[0] === 'export') exported.push(...words.filter(isAssignment))
      const at = folder === '.' && !/^(?:echo|docker|podman|pip)/.test(values[0] ?? '') ? argumentsAt(values) : 0
      if (at <= 0) continue
      const variables = [...exported, ...assignments, ...words.slice(0, at).filter(isAssignment)]
      const rest = words.slice(at)
      // An option goes with its value. A list of tests or of further options stands alone.
      const losesValue = ({ text }: ShellWord, next: ShellWord | undefined): boolean =>
        /^-[^=]+$/.test(text) &&
        next !== undefined &&
        isOpen(next) &&
        !/[@*]|args|opts|flags|list|pkg|pack|test/i.test(next.text)
      return {
        variables: variables.filter((word) => !isOpen(word)).map(({ text }) => text),
        args: rest.filter((word, place) => !isOpen(word) && !losesValue(word, rest[place + 1])),
      }
    }
  }
  return undefined
}
