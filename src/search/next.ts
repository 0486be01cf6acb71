import { writeFileRef } from '../read/ref.js'
import { maskTokens } from '../repo/never-shown/tokens.js'
import type { Hits } from './hits.js'
import type { Pattern } from './pattern.js'

const LONGEST_ECHO = 100
const LOOKS_LIKE_REGEX = /\.[*+]|\\[bdsw(.]|\w\|\w|^\^/

/** The arguments of the commands worth running after a search: read its best hit, or try a looser one. */
export function stepsAfter({ text, regex, word, ignoreCase }: Pattern, { files: [first] }: Hits): string[][] {
  const hit =
    first?.hits.find(({ kind }) => kind === 'definition') ??
    first?.hits.find(({ inComment }) => !inComment) ??
    first?.hits[0]
  if (first && hit) return [['read', writeFileRef({ path: first.path, range: hit.around })]]
  if (regex || text.length > LONGEST_ECHO || /^-|\n/.test(text) || maskTokens(text) !== text) return []
  if (LOOKS_LIKE_REGEX.test(text) && compiles(text)) return [['search', text, '--regex']]
  return [...(word || !ignoreCase ? [['search', text.toLowerCase()]] : []), ['context', text]]
}

function compiles(expression: string): boolean {
  try {
    new RegExp(expression, 'u')
    // JavaScript has look-around and back-references, and ripgrep does not.
    return !/\(\?<?[=!]|\\[1-9]/.test(expression)
  } catch {
    return false
  }
}
