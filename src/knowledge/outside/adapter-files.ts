import { stringOf, tableAt } from '../../config/loose.js'
import { isRelative, packageNameOf } from '../../graph/javascript-files.js'
import { importsOf, moduleSystemOf, type ModuleSystem } from '../../languages/imports/index.js'
import type { Import } from '../../languages/imports/statements.js'
import { isCode, outlineOf } from '../../languages/index.js'
import { LineKind } from '../../languages/types.js'
import { baseNameOf, childOf, holds, parentOf, resolveFrom, ROOT, upwardFrom } from '../../repo/folders.js'
import { linesOf } from '../../repo/never-shown/present.js'
import type { DiskTree } from './disk-tree.js'

/** Programs that run files which their command does not name. */
const RUNS: [program: RegExp, files: RegExp][] = [
  [/^g?make$/, /^(?:GNUm|[Mm])akefile$/],
  [/^just$/, /^\.?[Jj]ustfile$/],
  [/^rake$/, /^Rakefile$/],
  [/^bundle$/, /^Gemfile$/],
  [/^deno$/, /^deno\.jsonc?$/],
  [/^(?:uv|poetry|pdm|hatch)$/, /^pyproject\.toml$/],
  [/^go$/, /(?:^|\/)go\.(?:mod|work)$/],
  [/^cargo$/, /\.rs$|(?:^|\/)(?:Cargo\.toml|\.cargo\/config(?:\.toml)?)$/],
  [/^(?:mvnw?|gradlew?|sbt)$/, /\.(?:java|kts?|scala|groovy|gradle|sbt)$|(?:^|\/)pom\.xml$/],
  [/^dotnet$/, /\.(?:[cf]s|[cf]sproj|props|targets)$/],
  [/^mix$/, /\.exs?$/],
]
const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/

/** What a loader adds to a name: an extension, or the file that stands for a folder. */
const ENDINGS = [
  ...['.js', '.mjs', '.cjs', '.ts', '.py', '.rb', '.php', '.lua', '.pm', '.java', '.class'],
  ...['/index.js', '/index.ts', '/__init__.py', '/__main__.py', '/init.lua'],
]

const WORD = /[^\s"'`;&|()<>=,{}[\]]+/g
const QUOTED = /(?<=["'`])[^"'`\n]{1,300}(?=["'`])/g
/** These take a name without quotes, or a file of any kind. */
const LOADS = /(?:^|[\s;&|])(?:source|\.|-?include|use|require)[ \t]{1,8}([^\n]{1,300})/g
/** Files that hold commands, or name programs without quotes. */
const HOLDS_COMMANDS = /\.(?:sh|bash|zsh|mk|ps1)$|(?:make|just)file$|(?:^|\/)(?:deno\.jsonc?|pyproject\.toml)$/i
const OTHER_PROGRAM = /\.(?:pl|pm|r|class|jar|wasm)$|(?:Gem|Rake)file$/i

/** By the interpreter on its first line, the extension that a script could have had. */
const INTERPRETERS: [RegExp, string][] = [
  [/^#!.{0,60}python/, '.py'],
  [/^#!.{0,60}(?:node|deno|bun|tsx)/, '.js'],
  [/^#!.{0,60}sh\b/, '.sh'],
]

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

class Search {
  readonly found = new Set<string>()
  /** Folders that were named, and so may be on a program's search path. */
  private readonly searchPath = new Set<string>()
  private readonly scripts = new Set<string>()

  constructor(private readonly tree: DiskTree) {}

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
      const main = stringOf(tree.json(childOf(place, 'package.json'))?.main)
      if (anyKind && main !== undefined) this.addName(main, [place])
    }
  }

  /** Shell text, or a script that is written into the command. Any folder that it names may be where it works. */
  addCommands(text: string, from: readonly string[]): void {
    const words = [...new Set(text.match(WORD))]
    const named = words.flatMap((word) => from.map((folder) => resolveFrom(folder, word))).filter(this.tree.isFolder)
    const folders = new Set([...from, ...named])
    for (const word of words) this.addName(word.replace(/:\w+$/, ''), folders)
    const starts = (program: RegExp): boolean => words.some((word) => program.test(baseNameOf(word)))
    for (const [, files] of RUNS.filter(([program]) => starts(program)))
      this.addAll((path) => files.test(path) || (folders.has(parentOf(path)) && files.test(baseNameOf(path))))
    if (starts(/^go$/)) for (const folder of named) this.addGoPackage(folder)
    if (starts(PACKAGE_MANAGER)) for (const folder of folders) this.addScripts(folder, words)
  }

  /** Adds what a file that was found leads to. */
  follow(path: string): void {
    const { tree } = this
    this.found.add(tree.targetOf(path) ?? path)
    if (!this.isProgram(path)) return
    const text = tree.textOf(path)
    const readAs = isCode(path) ? path : path + (INTERPRETERS.find(([line]) => line.test(text))?.[1] ?? '')
    const system = moduleSystemOf(readAs)
    const lines = linesOf(text)
    const { lineKinds } = outlineOf(readAs, lines)
    const code = lines.filter((_, row) => lineKinds[row] !== LineKind.comment).join('\n')
    const near = [parentOf(path), ROOT]
    const folders = system ? near : [...near, 'lib', childOf(parentOf(path), 'lib'), ...this.searchPath]

    if (HOLDS_COMMANDS.test(readAs)) this.addCommands(code, near)
    for (const [, rest] of system ? [] : code.matchAll(LOADS))
      for (const word of rest!.match(WORD) ?? []) this.addName(word, folders, HOLDS_COMMANDS.test(readAs))
    // In JavaScript a name without a dot or a slash is a package, and mostly just a word.
    for (const word of new Set(code.match(QUOTED)?.join(' ').match(WORD)))
      if (/\w/.test(word) && (system !== 'javascript' || /[./]/.test(word))) this.addName(word, folders)
    if (system) this.addImports(path, system, importsOf(readAs, { text, lines, lineKinds }))
  }

  private addImports(from: string, system: ModuleSystem, imports: readonly Import[]): void {
    const folder = parentOf(from)
    if (system === 'jvm') this.addAll((path) => moduleSystemOf(path) === 'jvm')
    if (system === 'go') this.addGoPackage(folder)
    // Python runs the packages around a module before the module.
    if (system === 'python') this.addName('__init__.py', upwardFrom(folder))
    for (const imported of imports) {
      const { specifier } = imported
      for (const target of this.tree.resolverOf(system)(from, imported)) this.found.add(target)
      // The resolvers prefer source to a build, and know neither a search path nor a committed `node_modules`.
      if (system === 'python') this.addName(specifier.replace(/^\.+/, ''), [folder, ...this.searchPath])
      else if (system === 'javascript' && isRelative(specifier)) this.addName(specifier, [folder], true)
      else if (system === 'javascript')
        for (const installed of upwardFrom(folder).map((up) => childOf(up, `node_modules/${packageNameOf(specifier)}`)))
          if (this.tree.isFolder(installed)) this.addAll((path) => holds(installed, path))
    }
  }

  private addScripts(folder: string, words: readonly string[]): void {
    const manifest = childOf(folder, 'package.json')
    const scripts = tableAt(this.tree.json(manifest), 'scripts')
    for (const name of words.flatMap((word) => [`pre${word}`, word, `post${word}`])) {
      const script = stringOf(scripts[name])
      if (script === undefined || this.scripts.has(`${manifest} ${name}`)) continue
      this.scripts.add(`${manifest} ${name}`)
      this.found.add(manifest)
      this.addCommands(script, [folder])
    }
  }

  private addGoPackage(folder: string): void {
    this.addAll((path) => parentOf(path) === folder && /(?<!_test)\.go$/.test(path))
  }

  private addAll(accepts: (path: string) => boolean): void {
    for (const path of this.tree.paths) if (accepts(path)) this.found.add(path)
  }

  private isProgram(path: string): boolean {
    return (
      isCode(path) || HOLDS_COMMANDS.test(path) || OTHER_PROGRAM.test(path) || this.tree.textOf(path).startsWith('#!')
    )
  }
}
