import type * as z from 'zod/mini'
import { clipLine, LONGEST_LISTED_LINE } from '../receipt/clip.js'
import { describeIssue } from '../receipt/schema-issues.js'
import { didYouMean } from '../receipt/suggest.js'
import type { JsonDocument, JsonPath, Problem } from './json-document.js'

export interface Validated<Value> {
  /** Undefined when there are errors. */
  value: Value | undefined
  errors: Problem[]
  warnings: Problem[]
}

/** Checks a document against a strict schema. An unknown key is dropped with a warning, so newer files still load. */
export function validateDocument<Value>(document: JsonDocument, schema: z.ZodMiniType<Value>): Validated<Value> {
  const errors: Problem[] = []
  const warnings: Problem[] = document.repeatedKeys.map(({ line, key }) => ({
    line,
    message: `${nameOf([key])} is given twice, and only this one counts.`,
  }))
  for (const issue of schema.safeParse(document.value, { reportInput: true }).error?.issues ?? []) {
    if (issue.code !== 'unrecognized_keys') {
      errors.push({ line: document.lineOf(issue.path), message: `${nameOf(issue.path)} ${describeIssue(issue)}` })
      continue
    }
    for (const key of issue.keys) {
      const path = [...issue.path, key]
      const message = `unknown key ${nameOf(path)}.${didYouMean(key, keysAt(schema, issue.path))}`
      warnings.push({ line: document.lineOf(path), message })
      Reflect.deleteProperty(issue.input as object, key)
    }
  }
  return { value: errors.length > 0 ? undefined : schema.parse(document.value), errors, warnings }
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
