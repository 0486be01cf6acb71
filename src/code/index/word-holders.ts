import { isCode } from '../../languages/lookup.js'
import type { CodeIndex } from './code-index.js'
import { Field } from './terms/fields.js'
import { termsOfWord, WORD } from './terms/terms.js'
/** The files that may hold a word, in order. The index knows words in lower case and by their stem. */
export function holdersOf(index: CodeIndex, word: string): Set<string> {
  // The last term of a word is the whole of it. One as short as `x` has none.
  const term = word
    .match(WORD)
    ?.flatMap((run) => termsOfWord(run).slice(-1))
    .at(-1)
  const paths =
    term === undefined
      ? index.paths.filter(isCode)
      : index.filesWith(Field.body, term).map((file) => index.paths[file]!)
  return new Set(paths.sort())
}
