import type { CommandDefinition } from '../../../commands/shared/command.js'
import { parametersOf, type Parameter } from '../arguments/parameters.js'
import { GROUPS } from '../arguments/top-level.js'

export type Flag = Parameter & { flag: string }

/** What may follow the words that name a command, or a part of one. */
export interface CompletionLevel {
  /** Empty at the top; else such as `map` or `map check`. */
  name: string
  subcommands: { word: string; summary: string }[]
  /** The level's own flags, without the global ones. */
  flags: Flag[]
  argument: Parameter | undefined
}

export function levelsOf(definitions: readonly CommandDefinition[]): CompletionLevel[] {
  const levels = new Map<string, CompletionLevel>([['', emptyLevel('')]])
  for (const definition of definitions) {
    let level = levels.get('')!
    for (const word of definition.name.split(' ')) {
      const name = `${level.name} ${word}`.trim()
      if (!levels.has(name)) {
        levels.set(name, emptyLevel(name))
        level.subcommands.push({ word, summary: GROUPS[name] ?? definition.summary })
      }
      level = levels.get(name)!
    }
    const parameters = parametersOf(definition)
    level.flags = parameters.filter(isFlag)
    level.argument = parameters.find((parameter) => !isFlag(parameter))
  }
  return [...levels.values()]
}

export function isFlag(parameter: Parameter): parameter is Flag {
  return parameter.flag !== undefined
}

/** Shell text that all three shells read alike. */
export const LIST_REVISIONS =
  'git for-each-ref --format="%(refname:short)" refs/heads refs/remotes refs/tags 2>/dev/null'

function emptyLevel(name: string): CompletionLevel {
  return { name, subcommands: [], flags: [], argument: undefined }
}
