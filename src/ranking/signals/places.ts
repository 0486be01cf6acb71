import { fileNameOf } from '../../code/files/file-kinds.js'
import { Field } from '../../code/index/terms/fields.js'
import { wholeTerm } from '../../code/index/terms/terms.js'
import { conventionFor } from '../../languages/lookup.js'
import { baseNameOf, parentOf } from '../../util/paths.js'
import { newColumn, type Column, type Corpus } from '../scoring/corpus.js'
import { largest } from '../scoring/formulas.js'
import type { Task } from '../task/task.js'

export interface PlaceMatch {
  mentioned: Column
  module: Column
  /** The deeper in the stack, the more. */
  frame: Column
  innermostFrame: Column
}

/** Finds the files that the task names by path, by module or in a stack trace. */
export function matchPlaces(corpus: Corpus, task: Task): PlaceMatch {
  const column = (): Column => newColumn(corpus)
  const match = { mentioned: column(), module: column(), frame: column(), innermostFrame: column() }
  if (task.places.length + task.modules.length + task.frames.length === 0) return match
  const finder = new PathFinder(corpus)
  const credit = (target: Column, files: number[], value: number): void => {
    for (const file of files) target[file] = Math.max(target[file]!, value / files.length)
  }
  for (const { path } of task.places) credit(match.mentioned, finder.byPath(path), path.includes('/') ? 1 : 0.7)
  for (const parts of task.modules) credit(match.module, finder.byModule(parts), 1)
  let depth = 0
  for (const { path } of task.frames) {
    const files = finder.byPath(path)
    if (files.length === 0) continue
    if (depth === 0) credit(match.innermostFrame, files, 1)
    credit(match.frame, files, 1 / Math.sqrt(++depth))
  }
  return match
}

/** How many parts two paths share at their ends. */
function sharedEnding(written: readonly string[], path: readonly string[]): number {
  let shared = 0
  while (shared < path.length && written.at(-shared - 1) === path.at(-shared - 1)) shared++
  return shared
}

class PathFinder {
  private readonly paths: string[]

  constructor(private readonly corpus: Corpus) {
    this.paths = corpus.index.paths
  }

  byPath(path: string): number[] {
    const written = path.split('/').filter((part) => part !== '.' && part !== '..')
    const candidates = this.namedLike(path)
    const exact = candidates.filter((file) => this.paths[file] === written.join('/'))
    if (exact.length > 0 && written.length > 1) return exact
    // Under another folder, a shared name alone is some other project's file.
    return this.longestMatches(candidates, written, (known) => known, Math.min(written.length, 2))
  }

  /** `a.b.Thing.method` names the file of its longest beginning that is one. */
  byModule(parts: string[]): number[] {
    for (let length = parts.length; length >= 2; length--) {
      const written = parts.slice(0, length)
      const files = this.longestMatches(this.namedLike(written.join('/')), written, moduleOf, 2)
      if (files.length > 0) return files
    }
    return []
  }

  private namedLike(path: string): number[] {
    const terms = new Set([path, baseNameOf(path)].map((written) => wholeTerm(fileNameOf(written))))
    const { index, inScope } = this.corpus
    const files = new Set([...terms].flatMap((term) => index.filesWith(Field.name, term)))
    return [...files].filter((file) => inScope[file])
  }

  private longestMatches(files: number[], written: string[], spell: (path: string) => string, least: number): number[] {
    const lengths = files.map((file) => {
      const spelled = spell(this.paths[file]!)
      if (!spelled.endsWith(written.at(-1)!)) return 0
      const parts = spelled.split('/')
      const shared = sharedEnding(written, parts)
      const underSourceFolder = /^(?:src|lib)$/.test(parts.at(-shared - 1) ?? 'src')
      return shared >= least || (shared > 0 && underSourceFolder) ? shared : 0
    })
    const longest = largest(lengths, 1)
    return files.filter((_, at) => lengths[at] === longest)
  }
}

function moduleOf(path: string): string {
  const dot = path.lastIndexOf('.')
  const stem = dot > path.lastIndexOf('/') + 1 ? path.slice(0, dot) : path
  return stem.includes('/') && conventionFor('folderModules').test(baseNameOf(stem)) ? parentOf(stem) : stem
}
