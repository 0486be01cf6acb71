import { Field } from '../../code/index/terms/fields.js'
import { wholeTerm } from '../../code/index/terms/terms.js'
import { isCode, languageOf } from '../../languages/lookup.js'
import { newColumn, type Column, type Corpus } from '../scoring/corpus.js'
import { rarity } from '../scoring/formulas.js'
import type { Task } from '../task/task.js'

export interface DefinitionMatch {
  /** Names written as code, anywhere in the task. */
  code: Column
  title: Column
  /** `Owner.name` pairs. */
  member: Column
}

/** Credits the files that define a name of the task, the more the rarer the name and the fewer its definitions. */
export function matchDefinitions(corpus: Corpus, task: Task, rarities: Map<string, number>): DefinitionMatch {
  const { index, inScope } = corpus
  const column = (): Column => newColumn(corpus)
  const match = { code: column(), title: column(), member: column() }
  const rarest = rarity(1, Math.max(corpus.size, 2))
  for (const [name, { count, inTitle, asCode }] of task.names) {
    const isTitled = inTitle && (asCode || /^[A-Z]/.test(name))
    if (!asCode && !isTitled) continue
    const counts = (path: string): boolean => (asCode ? languageOf(path) !== undefined : isCode(path))
    const files = index
      .filesWith(Field.definition, name)
      .filter((file) => inScope[file] && (index.roles[file] === 'source' || counts(index.paths[file]!)))
    const inSource = files.filter((file) => index.roles[file] === 'source').length
    const isMember = name.includes('.')
    const nameRarity = isMember ? 1 : Math.min((rarities.get(wholeTerm(name)) ?? 0) / rarest, 1)
    for (const file of files) {
      const share = nameRarity / Math.sqrt(index.roles[file] === 'source' ? inSource : files.length)
      if (asCode) match[isMember ? 'member' : 'code'][file]! += share * (1 + Math.log(count))
      if (isTitled) match.title[file]! += share
    }
  }
  return match
}

/** The files that define a bare name: under its owner where one is given and known, else by its last part. */
export function definersOf({ index, inScope }: Corpus, { symbol, text }: Task): number[] {
  if (!symbol) return []
  const name = symbol.at(-1)!
  // Some style sheet or config has nearly every plain word, which then asks for the subject and not for that line.
  const isWord = /^[A-Za-z][a-z]*$/.test(text)
  const counts = (file: number, spelling: string): boolean =>
    index.roles[file] === 'source' ||
    isCode(index.typedPathOf(index.paths[file]!)) ||
    (!isWord && (symbol.length === 1 || spelling.includes('.')))
  for (const spelling of [symbol.slice(-2).join('.'), name, name.replace(/^[$@]|[?!]$/g, '')]) {
    const files = index.filesWith(Field.definition, spelling).filter((file) => inScope[file] && counts(file, spelling))
    if (files.length > 0) return files
  }
  return []
}
