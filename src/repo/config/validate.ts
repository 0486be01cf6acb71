import type * as z from 'zod/mini'
import { isError, type FileLocation, type Problem } from '../../output/problems.js'
import { didYouMean } from '../../util/suggest.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import type { JsonDocument, JsonPath } from './json-document.js'
import { errorAt, warningAt } from './problems.js'
import { describeIssue } from './schema-issues.js'

/** Checks a document against a strict schema. An unknown key is dropped with a warning, so newer files still load. */
export function validateDocument<Value>(
  file: string,
  document: Omit<JsonDocument, 'syntaxError'>,
  schema: z.ZodMiniType<Value>,
  published: string,
): { value: Value | undefined; problems: Problem[] } {
  const problems = document.repeatedKeys.map(({ line, key }) =>
    warningAt('schema', { file, line }, `${nameOf([key])} is given twice, and only this one counts.`, 'Keep one.'),
  )
  const first = schema.safeParse(document.value, { reportInput: true })
  if (first.success) return { value: first.data, problems }
  for (const issue of first.error.issues) {
    if (issue.code !== 'unrecognized_keys') {
      const name = nameOf(issue.path)
      const fix = `${issue.input === undefined ? 'Add' : 'Change'} ${name}; the package has its form in ${published}.`
      problems.push(
        errorAt('schema', { file, line: document.lineOf(issue.path) }, `${name} ${describeIssue(issue)}`, fix),
      )
      continue
    }
    for (const key of issue.keys) {
      const path = [...issue.path, key]
      const message = `unknown key ${nameOf(path)}.${didYouMean(key, keysAt(schema, issue.path))}`
      problems.push(warningAt('unknown_key', { file, line: document.lineOf(path) }, message, 'Correct or remove it.'))
      Reflect.deleteProperty(issue.input as object, key)
    }
  }
  return { value: problems.some(isError) ? undefined : schema.parse(document.value), problems }
}

export function outsideRootProblem(place: FileLocation, at: JsonPath, path: string): Problem {
  const fix = 'Write it relative to the root, and keep it inside.'
  return errorAt('schema', place, `${nameOf(at)} leads outside the root: ${path}`, fix)
}

export function nameOf(path: JsonPath): string {
  const parts = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`))
  return clipLine(parts.join('').slice(1), LONGEST_LISTED_LINE) || 'the file'
}

interface Definition {
  shape?: Record<PropertyKey, z.ZodMiniType>
  innerType?: z.ZodMiniType
  element?: z.ZodMiniType
  valueType?: z.ZodMiniType
}

function keysAt(schema: z.ZodMiniType | undefined, path: JsonPath): string[] {
  const { shape, innerType, element, valueType } = (schema?.def ?? {}) as Definition
  if (innerType) return keysAt(innerType, path)
  const [step, ...rest] = path
  return step === undefined ? Object.keys(shape ?? {}) : keysAt(shape?.[step] ?? element ?? valueType, rest)
}
