import { Language, Parser, type Node } from 'web-tree-sitter'
import { installedFile } from '../../repo/installed.js'
import { compiling } from './compiling.js'

/** The parser reports every hundred steps. Real code takes about one report for each 150 characters. */
const MOST_REPORTS = 10_000

/** The lexer's work is not among those steps, and text such as a run of unclosed comments is read over and over. */
const MOST_CHARACTERS_READ = 20_000_000
const CHARACTERS_PER_READ = 1024

let runtime: Promise<void> | undefined
let latestLoad: Promise<unknown> = Promise.resolve()
const languages = new Map<string, Promise<Language | undefined>>()

/** Undefined if the grammar is missing or cannot be loaded. Each is tried once. */
export function loadLanguage(wasm: string): Promise<Language | undefined> {
  let language = languages.get(wasm)
  if (!language) {
    // Grammars are linked into one memory, so they take turns.
    latestLoad = language = latestLoad.then(() => compiling(() => link(wasm))).catch(() => undefined)
    languages.set(wasm, language)
  }
  return language
}

async function link(wasm: string): Promise<Language> {
  const file = installedFile(`@repomix/tree-sitter-wasms/out/tree-sitter-${wasm}.wasm`)
  const silent = (): void => undefined
  await (runtime ??= Parser.init({ print: silent, printErr: silent }))
  return Language.load(file)
}

/** Undefined if parsing takes too much work. The tree is freed afterwards, so `read` must keep no node. */
export function withTree<T>(language: Language, text: string, read: (root: Node) => T): T | undefined {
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
