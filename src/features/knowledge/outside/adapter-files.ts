import { isCode, languageOf, LANGUAGES, moduleSystemOf, outlineOf } from '../../../languages/lookup.js'
import type { ProgramSearch } from '../../../languages/shared/language.js'
import { LineKind } from '../../../syntax/outline.js'
import { linesOf } from '../../../util/lines.js'
import { baseNameOf, childOf, parentOf, resolveFrom, ROOT } from '../../../util/paths.js'
import { shellCommandsOf } from '../../../util/shell-commands.js'
import type { DiskTree } from './disk-tree.js'

const RULES = LANGUAGES.flatMap(({ programs }) => programs ?? [])
const LAUNCHERS = RULES.flatMap(({ launchers = [] }) => launchers)
const ENDINGS = RULES.flatMap(({ endings = [] }) => endings)
const holdsCommands = (path: string): boolean => RULES.some((rules) => rules.holdsCommands?.test(path))

const WORD = /[^\s"'`;&|()<>=,{}[\]]+/g
const QUOTED = /(?<=["'`])[^"'`\n]{1,300}(?=["'`])/g
/** Statements that take a name without quotes, or a file of any kind. */
const LOADS = /(?:^|[\s;&|])(?:source|\.|-?include|use|require)[ \t]{1,8}([^\n]{1,300})/g
/**
 * The files under the root that a command may run: those that it names, and what they import or name in turn.
 * In doubt a file counts, since the cost is only that the user is asked again.
 */
export function filesRunBy(command: readonly string[], tree: DiskTree): string[] {
  const search = new Search(tree)
  for (const word of command) search.addName(word.replace(/^--?[\w-]+=/, ''), [ROOT], true)
  search.addCommands(command.join(' '), [ROOT])
  for (const path of search.found) search.follow(path)
  return [...search.found].filter(tree.isFile).sort()
}

class Search implements ProgramSearch {
  readonly found = new Set<string>()
  readonly searchPath = new Set<string>()
  /** The commands that were followed already, since scripts may call each other. */
  private readonly commands = new Set<string>()

  constructor(readonly tree: DiskTree) {}

  /** A path or a module, in any way that a loader could take it. A file that is no program counts only with `anyKind`. */
  addName(written: string, folders: Iterable<string>, anyKind = false): void {
    const { tree } = this
    // What a variable or a template puts in front is taken to be one of the folders.
    const name = written.replace(/^.{0,200}(?:\$\w+|\})\//, '')
    const absolute = name.startsWith('/') && !name.includes('\0') ? tree.targetOf(name) : undefined
    const forms = new Set([absolute ?? name, name.replace(/(?<=\w)(?:\.|::)(?=\w)/g, '/')])
    for (const place of [...folders].flatMap((folder) => [...forms].map((form) => resolveFrom(folder, form)))) {
      for (const path of [place, ...ENDINGS.map((ending) => resolveFrom(ROOT, place + ending))])
        if (tree.isFile(path) && (anyKind || this.isProgram(path))) this.found.add(path)
      if (!tree.isFolder(place)) continue
      this.searchPath.add(place)
      if (anyKind)
        for (const main of RULES.flatMap((rules) => rules.mainOf?.(this, place) ?? [])) this.addName(main, [place])
    }
  }

  /** Shell text, or a script that is written into the command. Any folder that it names may be where it works. */
  addCommands(text: string, from: readonly string[]): void {
    const key = JSON.stringify([text, from])
    if (this.commands.has(key)) return
    this.commands.add(key)
    // The parser keeps a quoted path whole, and the pattern looks inside what is quoted or is no shell text.
    const words = [...new Set([...(text.match(WORD) ?? []), ...shellCommandsOf(text).flat()])]
    const named = words.flatMap((word) => from.map((folder) => resolveFrom(folder, word))).filter(this.tree.isFolder)
    const folders = new Set([...from, ...named])
    for (const word of words) this.addName(word.replace(/:\w+$/, ''), folders)
    const starts = (program: RegExp): boolean => words.some((word) => program.test(baseNameOf(word)))
    for (const [, files] of LAUNCHERS.filter(([program]) => starts(program)))
      this.addAll((path) => files.test(path) || (folders.has(parentOf(path)) && files.test(baseNameOf(path))))
    for (const rules of RULES) rules.addCommand?.(this, { words, named, folders })
  }

  /** Adds what a file that was found leads to. */
  follow(path: string): void {
    const { tree } = this
    this.found.add(tree.targetOf(path) ?? path)
    if (!this.isProgram(path)) return
    const text = tree.textOf(path)
    const [dialect] = LANGUAGES.find(({ programs }) => programs?.shebang?.test(text))?.dialects ?? []
    const readAs = isCode(path) || !dialect ? path : `${path}.${dialect.extensions[0]!}`
    const rules = languageOf(readAs)?.programs
    // Implied imports rest on the index, which lacks ignored files. There, every word that may name a file is tried.
    const system = [moduleSystemOf(readAs)].find((each) => !each?.listsNoNames)
    const lines = linesOf(text)
    const { definitions, lineKinds } = outlineOf(readAs, lines)
    const code = lines.filter((_, row) => lineKinds[row] !== LineKind.comment).join('\n')
    const near = [parentOf(path), ROOT]
    const folders = system ? near : [...near, 'lib', childOf(parentOf(path), 'lib'), ...this.searchPath]

    if (holdsCommands(readAs)) this.addCommands(code, near)
    for (const [, rest] of system ? [] : code.matchAll(LOADS))
      for (const word of rest!.match(WORD) ?? []) this.addName(word, folders, holdsCommands(readAs))

    for (const word of new Set(code.match(QUOTED)?.join(' ').match(WORD)))
      if (/\w/.test(word) && (!rules?.ignoresBareWords || /[./]/.test(word))) this.addName(word, folders)
    if (!system) return
    const imports = system.importsOf({ path: readAs, text, lines, definitions, lineKinds, mayHoldTests: false })
    for (const imported of imports) for (const target of tree.resolverOf(system)(path, imported)) this.found.add(target)
    rules?.addLoaded?.(this, path, imports)
  }

  addAll(accepts: (path: string) => boolean): void {
    for (const path of this.tree.paths) if (accepts(path)) this.found.add(path)
  }

  private isProgram(path: string): boolean {
    return (
      isCode(path) ||
      holdsCommands(path) ||
      RULES.some(({ others }) => others?.test(path)) ||
      this.tree.textOf(path).startsWith('#!')
    )
  }
}
