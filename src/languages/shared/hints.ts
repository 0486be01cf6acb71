import { LineKind } from '../../syntax/outline.js'
import { memoised } from '../../util/collections.js'
import { escapeRegExp } from '../../util/text.js'
import { builtPathsIn } from './built-paths.js'
import { rowFinder, type Import, type ScannedFile } from './imports.js'
import { namesInCommands, startsOnlyTools } from './processes.js'

export type Trait =
  /** The file declares test cases. */
  | 'cases'
  /** It does so as soon as it is loaded, and not in a function that others call. */
  | 'suite'
  /** It is code of the product with tests inside: doctests, or those that Vitest finds in source. */
  | 'inline'
  /** The file declares hooks outside any suite, which Mocha runs around all tests. */
  | 'hooks'
  /** The file loads code by a name that is worked out at run time. */
  | 'loads'
  /** It starts a program, a browser or a container of components, and so reaches code without importing it. */
  | 'starts'
  /** The file offers its code to another language. */
  | 'binds'
  /** It can be started as a program: it has a `main`, reads its arguments or names its interpreter. */
  | 'program'
  /** It lies among tests, and does checks or calls when it is run, with or without the usual cases. */
  | 'runs'
  /** It declares a class that is only there to be inherited from. */
  | 'abstract'
  /** It uses a macro that may bring names into sight. */
  | 'macros'
  /** It says that it is never built. */
  | 'unbuilt'
  /** It reads what a package manager sets for a script. */
  | 'scripted'

/** What ties a file to others besides its imports. */
export interface Hints {
  traits: Trait[]
  /** Strings that may name a file or a module, and the paths that it builds. */
  quoted: string[]
  /** The starts of such names, where the rest is filled in at run time. */
  prefixes: string[]
  /** The types that it uses without an import, where a language allows that. */
  types: string[]
  /** The full names by which other files use what it defines, where they need no import for that. */
  declares: string[]
}

/** What shows each trait in one language. */
export interface TraitSigns {
  cases?: RegExp
  /** Cases are looked for in every file, and not only where the path speaks of tests. */
  hasCasesAnywhere?: true
  suite?: RegExp
  inline?: string
  hooks?: RegExp
  runs?: RegExp
  abstract?: RegExp
  unbuilt?: RegExp
  /** Any of these texts shows the trait. */
  program?: readonly string[]
  scripted?: readonly string[]
  /** They start a program and need no import. */
  startingCalls?: readonly string[]
  loads?: RegExp
  /** `starts` and `binds` are matched against the specifiers of imports. */
  starts?: RegExp
  binds?: RegExp
  /** A call that loads modules. Its group holds their names, which count even where they are one word. */
  loader?: RegExp
}

const NO_SIGNS: TraitSigns = {}

/** A name with a dot or a slash in it, up to its closing quote or to where a value is filled in. */
const QUOTED = /["'`]([\w@~#$<>:-]{0,60}[./][\w@./:<>()[\]\x80-\uffff-]{0,160})(?=(["'`])|\$\{|[{%*])/g

/** Strings that name no file: numbers, addresses, routes and punctuation. */
const NO_NAME = /^[^a-zA-Z\x80-\uffff]*$|:\/\/|^\/[^.]*$|^[<>:]\/|^\.\w+$/

const NEARBY = /^(?:\.\.?\/)+$/

/** The traits and the quoted names of a file. `mayLoad` is false for one that has no means to load code by name. */
export function findHints(signs: TraitSigns, file: ScannedFile, imports: readonly Import[], mayLoad = true): Hints {
  const { quoted, prefixes } = quotedNames(file)
  for (const [, names] of mayLoad && signs.loader ? file.text.matchAll(signs.loader) : [])
    for (const word of names!.match(/(?<=["'])[\w-]+(?=["'])/g) ?? []) quoted.add(word)
  for (const { specifier } of imports) quoted.delete(specifier)
  const traits = traitsOf(signs, file, imports, mayLoad)
  if (traits.includes('starts')) for (const name of namesInCommands(file.text)) quoted.add(name)
  return { traits, quoted: [...quoted], prefixes: [...prefixes], types: [], declares: [] }
}

/** The quoted strings in code that look like a path or the name of a module. */
function quotedNames({ text, lines, lineKinds }: ScannedFile): Record<'quoted' | 'prefixes', Set<string>> {
  const names = { quoted: new Set<string>(), prefixes: new Set<string>() }
  const rowAt = rowFinder(lines)
  for (const { 1: name, 2: closer, index } of text.matchAll(QUOTED)) {
    const isPrefix = closer === undefined || /\w\.$/.test(name!)
    if ((NO_NAME.test(name!) && !(isPrefix && NEARBY.test(name!))) || lineKinds[rowAt(index).row] === LineKind.comment)
      continue
    names[isPrefix ? 'prefixes' : 'quoted'].add(name!)
  }
  for (const path of builtPathsIn(text)) names.quoted.add(path)
  return names
}

function traitsOf(
  signs: TraitSigns,
  { text, mayHoldTests }: ScannedFile,
  imports: readonly Import[],
  mayLoad: boolean,
): Trait[] {
  const { cases, hasCasesAnywhere, suite, inline, hooks, loads, starts, binds } = signs
  const hasMark = anyMarkOf(signs).test(text)
  const hasAny = (marks: readonly string[] = []): boolean => hasMark && marks.some((mark) => text.includes(mark))
  const traits: Trait[] = []
  if ((mayHoldTests || hasCasesAnywhere) && cases?.test(text)) traits.push('cases')
  if (traits.length > 0 && suite?.test(text)) traits.push('suite')
  if (traits.length === 0 && mayHoldTests && hooks?.test(text)) traits.push('hooks')
  if (mayHoldTests && signs.runs?.test(text)) traits.push('runs')
  for (const trait of ['abstract', 'unbuilt'] as const) if (mayHoldTests && signs[trait]?.test(text)) traits.push(trait)
  if (text.startsWith('#!/') || hasAny(signs.program)) traits.push('program')
  if (hasAny(signs.scripted)) traits.push('scripted')
  if (inline && text.includes(inline)) traits.push('inline')
  if (mayLoad && loads?.test(text)) traits.push('loads')
  const mayStart = imports.some(({ specifier }) => starts?.test(specifier)) || hasAny(signs.startingCalls)
  if (mayStart && !startsOnlyTools(text)) traits.push('starts')
  if (binds && imports.some(({ specifier }) => binds.test(specifier))) traits.push('binds')
  return traits
}

/** Few files have any of the marks, and one search for all is much quicker than one for each. */
const anyMarkOf = memoised(
  ({ program = [], scripted = [], startingCalls = [] }: TraitSigns) =>
    new RegExp([...program, ...scripted, ...startingCalls].map(escapeRegExp).join('|')),
)

/** For a file that ties itself to others only by its imports. */
export function onlyDeclaring(declares: readonly string[] = []): Hints {
  return { traits: [], quoted: [], prefixes: [], types: [], declares: [...new Set(declares)] }
}

/** For a file that is no program, and may quote the paths of others. */
export function onlyQuoting(file: ScannedFile, imports: readonly Import[]): Hints {
  return findHints(NO_SIGNS, file, imports)
}
