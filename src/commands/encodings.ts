import { encodingWarning } from '../repo/decode.js'

const BEYOND_ASCII = /[^\0-\x7f]/
/** Letters that Windows-1252 lacks. */
const OTHER_SCRIPTS = /[\u0193-\u02c5\u0370-\u1fff\u3040-\ud7ff]/

/**
 * Names the files in an unknown encoding that may make an answer wrong: those that it shows with more than ASCII, and
 * all of them when the question has letters that they would hide. `index` reports on every file.
 */
export function encodingWarnings(
  files: ReadonlySet<string>,
  command: string,
  input: object,
): (data: unknown) => string[] {
  let concernsAll: boolean | undefined
  return (data) => {
    if (files.size === 0) return []
    concernsAll ??= command === 'index' || OTHER_SCRIPTS.test(JSON.stringify(input))
    const answer = JSON.stringify(data)
    const named = [...files].filter(
      (path) => concernsAll === true || answer.includes(JSON.stringify(path).slice(1, -1)),
    )
    return named.length > 0 && (concernsAll || BEYOND_ASCII.test(answer)) ? [encodingWarning(named.sort())] : []
  }
}
