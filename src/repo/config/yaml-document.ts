import { parseDocument } from 'yaml'
import { messageOf } from '../../util/errors.js'
import { lineAt } from '../../util/lines.js'

/** The parser's time grows with the square of the keys. */
const LONGEST_YAML = 100_000

export interface YamlDocument {
  value?: unknown
  syntaxError?: { line: number; message: string }
}

export function parseYamlDocument(text: string): YamlDocument {
  const broken = (offset: number, message: string): YamlDocument => ({
    syntaxError: { line: lineAt(text, offset), message },
  })
  if (text.length > LONGEST_YAML) return broken(0, `it is over ${LONGEST_YAML} characters`)
  try {
    const document = parseDocument(text, { prettyErrors: false, logLevel: 'error' })
    const [error] = document.errors
    return error ? broken(error.pos[0], yamlCauseOf(error)) : { value: document.toJS() }
  } catch (error) {
    // An alias that leads nowhere, or to too much, shows only when it is followed.
    return broken(0, yamlCauseOf(error))
  }
}

export function yamlCauseOf(error: unknown): string {
  return messageOf(error).replace('Maximum call stack size exceeded', 'it is nested too deeply')
}
