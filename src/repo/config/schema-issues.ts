import type * as z from 'zod/mini'
import { head } from '../../util/text.js'
import { maskText } from '../redaction/mask.js'

const TYPE_NAMES: Partial<Record<string, string>> = {
  int: 'a whole number',
  number: 'a number',
  string: 'a string',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
}

/** What is wrong with a value, as the rest of a sentence that starts with its name. Needs `reportInput`. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  const must = requirementOf(issue)
  if (issue.input === undefined) return `is missing; it must ${must}`
  const given = typeof issue.input === 'number' ? String(issue.input) : inspected(issue.input)
  return `must ${must}, not ${head(maskText(given), 60)}`
}

/** A program may pass what JSON cannot spell, such as a function or a cycle. */
function inspected(value: unknown): string {
  try {
    return JSON.stringify(value).toWellFormed()
  } catch {
    return `this ${typeof value}`
  }
}

function requirementOf(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `be ${TYPE_NAMES[issue.expected] ?? issue.expected}`
    case 'invalid_value':
      return `be ${issue.values.length > 1 ? 'one of ' : ''}${issue.values.map(String).join(', ')}`
    case 'too_small':
      if (issue.origin === 'string' || issue.origin === 'array') return 'hold something'
      return `be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`
    case 'too_big':
      return issue.origin === 'string' ? `have at most ${issue.maximum} characters` : `be at most ${issue.maximum}`
    case 'invalid_union':
      return issue.errors
        .flatMap((errors) => errors.slice(0, 1))
        .map((inner) => `${typeof inner.path[0] === 'number' ? 'have each item ' : ''}${requirementOf(inner)}`)
        .join(' or ')
    default:
      return 'have another form'
  }
}
