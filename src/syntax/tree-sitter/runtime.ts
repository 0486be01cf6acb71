import { setFlagsFromString } from 'node:v8'
import { Language, Parser, type Node } from 'web-tree-sitter'
import { turns } from '../../util/async.js'
import { installedFile } from '../../util/package-files.js'

/** The parser reports every hundred steps. Real code takes one report for every 100 to 300 characters. */
const MOST_REPORTS = 10_000

/** The lexer's work is not among those steps, and text such as a run of unclosed comments is read over and over. */
const MOST_CHARACTERS_READ = 20_000_000
const CHARACTERS_PER_READ = 1024
const TIERING_FLAGS = ['wasm-dynamic-tiering', 'wasm-tier-up']

let runtime: Promise<void> | undefined
let unoptimisedWork = 0
const inTurn = turns()
const languages = new Map<string, Promise<Language>>()

/**
 * What `read` makes of the text's tree, which is freed afterwards. Undefined if parsing takes too much work.
 */
export type TreeReader = <T>(text: string, read: (root: Node) => T) => T | undefined

/** Fails if the grammar cannot be loaded, which is tried only once. */
export async function loadParser(wasm: string): Promise<TreeReader> {
  // Grammars are linked in turn, as they share V8's flags and one memory.
  if (!languages.has(wasm))
    languages.set(
      wasm,
      inTurn(() => link(wasm)),
    )
  const language = await languages.get(wasm)!
  return (text, read) => {
    const restore = stopOptimising()
    try {
      return withTree(language, text, read)
    } finally {
      restore()
    }
  }
}

/**
 * V8 would take longer to optimise a grammar than it takes to parse a few files with it: for some, seconds and gigabytes.
 * Functions are compiled when they are first called, so the flags cover the parsing too. Gives the way back to V8's defaults.
 */
function stopOptimising(): () => void {
  // A program that uses the library may have chosen for itself.
  if (process.execArgv.some((flag) => /wasm.(?:dynamic|tier)|liftoff/.test(flag))) return () => undefined
  if (unoptimisedWork++ === 0) for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`)
  return () => {
    if (--unoptimisedWork === 0) for (const flag of TIERING_FLAGS) setFlagsFromString(`--${flag}`)
  }
}

async function link(wasm: string): Promise<Language> {
  const file = installedFile(`@repomix/tree-sitter-wasms/out/tree-sitter-${wasm}.wasm`)
  const silent = (): void => undefined
  const restore = stopOptimising()
  try {
    await (runtime ??= Parser.init({ print: silent, printErr: silent }))
    return await Language.load(file)
  } finally {
    restore()
  }
}

function withTree<T>(language: Language, text: string, read: (root: Node) => T): T | undefined {
  const parser = new Parser()
  let reports = 0
  let charactersRead = 0
  let parsing = true
  const isOverBudget = (): boolean => reports > MOST_REPORTS || charactersRead > MOST_CHARACTERS_READ
  // The tree also gets the text of its nodes from this.
  const textFrom = (index: number): string => {
    if (!parsing) return text.slice(index)
    charactersRead += CHARACTERS_PER_READ
    return isOverBudget() ? '' : text.slice(index, index + CHARACTERS_PER_READ)
  }
  const shouldStop = (): boolean => {
    reports++
    return isOverBudget()
  }
  let tree
  try {
    tree = parser.setLanguage(language).parse(textFrom, null, { progressCallback: shouldStop })
    parsing = false
    return tree && !isOverBudget() ? read(tree.rootNode) : undefined
  } finally {
    tree?.delete()
    parser.delete()
  }
}
