import { isCode } from '../index.js'
import { moduleSystemOf } from '../imports/index.js'
import type { Import, Scanned } from '../imports/statements.js'
import { LineKind } from '../types.js'
import { loadedWords, quotedNames } from './quoted.js'
import { traitsOf } from './traits.js'
import type { Hints } from './types.js'

/** Files that are no code to us, and may still pull code or each other in. */
const LINKING = /\.(?:html?|css|s[ac]ss|less|astro|mdx|graphql)$/
const JVM_RESOURCE = /(?:^|\/)src\/\w+\/resources\//

const TYPE_NAME = /\b(?:(?:[a-z]\w{0,40}\.){1,12})?[A-Z]\w{0,120}/g
const QUALIFIED_TYPE_NAME = /\b(?:[a-z]\w{0,40}\.){1,12}[A-Z]\w{0,120}/g
const LOADER = /import|load|pkgutil|pkg_resources|runpy|pytest/
const EMBEDDED = /\n\/\/go:embed (.*)/g

export function hintsOf(path: string, file: Scanned, imports: readonly Import[]): Hints {
  const system = moduleSystemOf(path)
  if (!system) {
    const quoted = isCode(path) || LINKING.test(path) ? [...quotedNames(file)] : []
    const types = JVM_RESOURCE.test(path) ? [...new Set(file.text.match(QUALIFIED_TYPE_NAME))] : []
    return { traits: [], quoted, types }
  }
  const quoted = quotedNames(file)
  const mayLoad = system !== 'python' || hasLoader(path, file.text, imports)
  if (mayLoad) for (const word of loadedWords(system, file.text)) quoted.add(word)
  if (system === 'go') for (const pattern of embeddedIn(file.text)) quoted.add(pattern)
  for (const { specifier } of imports) quoted.delete(specifier)
  return {
    traits: traitsOf(system, path, file.text, imports, mayLoad),
    quoted: [...quoted],
    types: system === 'jvm' ? typesIn(file, imports) : [],
  }
}

/** Most Python files have no means to load a module by name, and that is much quicker to see than to search them. */
function hasLoader(path: string, text: string, imports: readonly Import[]): boolean {
  const isMeans = ({ specifier, names = [] }: Import): boolean =>
    LOADER.test(specifier) || names.some((name) => LOADER.test(name))
  return /conf|settings/.test(path) || imports.some(isMeans) || text.includes('__import__')
}

function embeddedIn(text: string): string[] {
  const patterns = [...text.matchAll(EMBEDDED)].flatMap(([, list]) => list!.match(/[^\s"`]+/g) ?? [])
  return patterns.map((pattern) => `./${pattern.replace(/^all:/, '').replace(/\*.*/, '*')}`)
}

function typesIn({ lines, lineKinds }: Scanned, imports: readonly Import[]): string[] {
  const types = new Set(
    lines
      .filter((_, row) => lineKinds[row] === LineKind.code)
      .join('\n')
      .match(TYPE_NAME),
  )
  for (const { specifier } of imports) types.delete(specifier.slice(specifier.lastIndexOf('.') + 1))
  return [...types]
}
