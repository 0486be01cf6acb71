import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type * as z from 'zod/mini'
import type { FileLocation, Problem } from '../../output/problems.js'
import { decodeText } from '../../util/decode.js'
import { systemCodeOf } from '../../util/errors.js'
import { pathWithin, realTarget } from '../location/root.js'
import { MAX_FILE_BYTES } from '../redaction/file-text.js'
import { isSecretFile } from '../redaction/secret-files.js'
import { parseJsonDocument, type JsonPath } from './json-document.js'
import { errorAt } from './problems.js'
import { validateDocument } from './validate.js'

/** A JSON file that people write: the config or the map. */
export interface DocumentFile<Value> {
  file: string
  /** The text as it is on disk, with its BOM and line ends. */
  text: string
  /** What was parsed, whatever its form; undefined if nothing could be. */
  written: unknown
  /** The checked value. Undefined when there are errors. */
  value: Value | undefined
  problems: Problem[]
  placeOf: (at: JsonPath) => FileLocation
}

/** `published` is the name of the schema in the package. */
export function readDocumentFile<Value>(
  root: string,
  file: string,
  schema: z.ZodMiniType<Value>,
  published: string,
): DocumentFile<Value> {
  const content = contentOf(root, file)
  if (typeof content === 'string') return documentOf(file, content, schema, published)
  const problem = errorAt('syntax', { file, line: 1 }, content.why, 'Make it a readable text file inside the root.')
  return { file, text: '', written: undefined, value: undefined, problems: [problem], placeOf: () => problem }
}

export function documentOf<Value>(
  file: string,
  text: string,
  schema: z.ZodMiniType<Value>,
  published: string,
): DocumentFile<Value> {
  const document = parseJsonDocument(text.replace(/^\ufeff/, ''))
  const placeOf = (at: JsonPath): FileLocation => ({ file, line: document.lineOf(at) })
  if (!document.syntaxError)
    return { file, text, written: document.value, placeOf, ...validateDocument(file, document, schema, published) }
  const { line, message } = document.syntaxError
  const problem = errorAt('syntax', { file, line }, message, 'Make it JSON; comments and trailing commas are fine.')
  return { file, text, written: undefined, value: undefined, problems: [problem], placeOf }
}

function contentOf(root: string, file: string): string | { why: string } {
  const target = realTarget(resolve(root, file))
  const path = pathWithin(root, target)
  if (path === undefined) return { why: 'it links to a file outside the root' }
  if (isSecretFile(path)) return { why: 'it is a secret file, or links to one' }
  try {
    const stats = statSync(target)
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return { why: 'it is not a regular file of at most 4 MB' }
    const bytes = readFileSync(target)
    const decoded = decodeText(bytes)
    if (!decoded) return { why: 'it holds binary data' }
    // An edit writes the byte order mark back.
    return (decoded.encoding === 'utf-8' && bytes[0] === 0xef ? '\ufeff' : '') + decoded.text
  } catch (error) {
    return { why: `it cannot be read (${systemCodeOf(error) ?? 'unknown cause'})` }
  }
}
