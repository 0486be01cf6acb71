import * as z from 'zod/mini'
import type { CommandDefinition } from '../../../commands/shared/command.js'
import { isRequired, optionsOf, spellingOf, type Spelling } from '../../../commands/shared/options.js'
import { HELP_FLAG, JSON_FLAG, ROOT_FLAG, VERSION_FLAG } from './top-level.js'

/** An option or an argument as plain data, for the completions and the reference. */
export interface Parameter extends Spelling {
  /** The option's flag, such as `--limit`. An argument has none. */
  flag: string | undefined
  takes: 'nothing' | 'one' | 'many'
  /** Empty unless the values are a fixed set. */
  values: string[]
  required?: boolean
  preset?: string
  minimum?: number
  maximum?: number
}

export const GLOBAL_FLAGS = [ROOT_FLAG, JSON_FLAG, HELP_FLAG, VERSION_FLAG].map(parameterOf)

export function parametersOf({ input }: CommandDefinition): Parameter[] {
  return optionsOf(input).map(([, field]) => {
    const { enum: values = [], default: preset, minimum, maximum } = z.toJSONSchema(field, { io: 'input' })
    return {
      ...parameterOf(spellingOf(field)),
      values: values.map(String),
      required: isRequired(field),
      preset: typeof preset === 'number' || typeof preset === 'string' ? String(preset) : undefined,
      minimum,
      maximum,
    }
  })
}

function parameterOf(spelling: Spelling): Parameter {
  const flag = /^--\S+/.exec(spelling.usage)?.[0]
  const takes = spelling.usage === flag ? 'nothing' : spelling.usage.includes('...') ? 'many' : 'one'
  return { ...spelling, flag, takes, values: [] }
}
