import type { Column, Corpus } from './scoring/corpus.js'

/** What the map and the markers say about a task. */
export interface MapGuide {
  /** By path: landmarks, steps and marked files, and the other files of the domains that the task names. */
  pointed: ReadonlySet<string>
  within: ReadonlySet<string>
  /** The words of the title that are left once the names are taken out. */
  rest: readonly string[]
  /** The share of the title's subject that the names make up. */
  share: number
}

/** How much the map lifts a file, in the units of a score, for a task that is half names. */
const LIFTS = { pointed: 2.5, within: 1.5 }

/** A rough score that makes a file a candidate whatever its text. */
const SURELY_ADMITTED = 3
const MOST_ADMITTED = 24

export function standingIn({ pointed, within }: MapGuide, path: string): 'pointed' | 'within' | undefined {
  return pointed.has(path) ? 'pointed' : within.has(path) ? 'within' : undefined
}

/** The more else a task says, the less a name in it settles. */
export function liftOf(guide: MapGuide, path: string): number {
  const standing = standingIn(guide, path)
  return standing ? LIFTS[standing] * 2 * guide.share : 0
}

/** Raises the rough scores, so that the files get a closer look even if they share no word with the task. */
export function admit({ index, inScope }: Corpus, guide: MapGuide, rough: Column): void {
  const sure = new Set([...guide.pointed].slice(0, MOST_ADMITTED))
  index.paths.forEach((path, file) => {
    if (!standingIn(guide, path) || !inScope[file]) return
    const isPart = guide.rest.length === 0 && index.roles[file] === 'source'
    rough[file] =
      rough[file]! * (1 + guide.share) +
      (sure.has(path) ? SURELY_ADMITTED : isPart ? Math.log(2 + index.definitionCounts[file]!) / 4 : 0)
  })
}
