import { fileNameOf, folderOf } from '../../indexing/fields.js'
import { decodeImports } from '../../indexing/file-facts.js'
import type { Changes } from '../changes.js'
import { leaders, type Column, type Corpus } from '../corpus.js'

const VOTERS = 8

/**
 * By file, how often well-matching tests and pages change with it. They describe behaviour in a reporter's words, and so
 * point to source that does not.
 */
export function votesByCochange(corpus: Corpus, match: Column, changes: Changes): Map<number, number> {
  const votes = new Map<number, number>()
  for (const role of ['test', 'docs']) {
    const voters = leaders(corpus, match, VOTERS, (file) => corpus.index.roles[file] === role)
    for (const voter of voters) {
      const say = (match[voter]! / match[voters[0]!]!) ** 4
      changes.companionsOf(voter).forEach((share, file) => votes.set(file, (votes.get(file) ?? 0) + say * share))
    }
  }
  return votes
}

/** By position among the candidates: the share of all their matches that lies in other files. */
export interface RivalVotes {
  /** In those of its folder. */
  siblings: number[]
  /** In those that import a module of its name: a fault often lies one step behind the code that a report names. */
  imported: number[]
}

/** `files` come best first. */
export function votesOfRivals({ index }: Corpus, rough: Column, files: readonly number[]): RivalVotes {
  const paths = files.map((file) => index.paths[file]!)
  const raised = files.map((file) => (rough[file]! / rough[files[0]!]!) ** 6)
  const total = raised.reduce((sum, say) => sum + say, 0)
  const voters = paths.map((path, at) => ({
    say: raised[at]! / total,
    folder: folderOf(path),
    imports: at < VOTERS ? importedNames(index.importsOf(path)) : undefined,
  }))
  const votesFor = (position: number, agrees: (voter: (typeof voters)[number]) => boolean | undefined): number =>
    voters.reduce((sum, voter, at) => (at !== position && agrees(voter) ? sum + voter.say : sum), 0)
  return {
    siblings: voters.map(({ folder }, at) => votesFor(at, (voter) => voter.folder === folder)),
    imported: paths.map(fileNameOf).map((name, at) => votesFor(at, ({ imports }) => imports?.has(name))),
  }
}

/** By name alone: resolving them would cost more than all the rest of a query. */
function importedNames(stored: string): Set<string> {
  const lastPart = (specifier: string): string =>
    specifier.includes('/') ? fileNameOf(specifier) : specifier.split(/[.:\\]/).at(-1)!
  return new Set(decodeImports(stored).flatMap(({ specifier, names = [] }) => [lastPart(specifier), ...names]))
}
