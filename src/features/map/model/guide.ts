import type { IndexedTree } from '../../../code/indexed-tree.js'
import type { Evidence } from '../../../output/receipt.js'
import type { MapGuide } from '../../../ranking/guide.js'
import { isStopword } from '../../../ranking/task/stopwords.js'
import { subjectWords, type Task } from '../../../ranking/task/task.js'
import { holds, ROOT } from '../../../util/paths.js'
import type { Concept } from './concepts.js'
import type { DomainIndex } from './domain-index.js'
import { describes, holdsRun, partsOfName } from './names.js'

export interface MapEvidence {
  guide: MapGuide
  evidence: Evidence[]
}

/** A description counts as much as a name that is half of a task. */
const DESCRIBED_SHARE = 0.5

/** What follows from the concepts that a task's title names; undefined when it names none. */
export function guideFor(
  task: Task,
  concepts: readonly Concept[],
  domainIndex: DomainIndex,
  { index, snapshot }: Pick<IndexedTree, 'index' | 'snapshot'>,
): MapEvidence | undefined {
  const title = partsOfName(task.title)
  const runsOf = ({ names }: Concept): string[][] =>
    names
      .filter((name) => !isStopword(name))
      .map(partsOfName)
      .filter((run) => holdsRun(title, run))
  const subject = subjectWords(task.title)
  const restAfter = (named: readonly Concept[]): string[] => {
    const covered = new Set(named.flatMap(runsOf).flat())
    return subject.filter((word) => !partsOfName(word).every((part) => covered.has(part)))
  }
  // Any issue may say the project's own name, or a word of routine work such as `build`.
  const isTelling = (concept: Concept): boolean =>
    restAfter([concept]).length <= (concept.domain?.boundaries.includes(ROOT) ? 0 : subject.length - 1)
  const named = concepts.filter((concept) => runsOf(concept).length > 0 && isTelling(concept))
  if (named.length === 0) return byDescription(task, subject, concepts, domainIndex, index.paths)

  const spots = named.flatMap((concept) => concept.spots)
  const folders = spots.map(({ path }) => path).filter((path) => !snapshot.listing.files.has(path))
  const domains = named.flatMap(({ domain }) => domain ?? [])
  const isWithin = (path: string): boolean =>
    folders.some((folder) => holds(folder, path)) ||
    domains.some((domain) => domainIndex.encloses(domain, path) || domainIndex.domainOf(path) === domain)
  const rest = restAfter(named)
  return {
    guide: {
      pointed: new Set(spots.map(({ path }) => path)),
      within: new Set(index.paths.filter(isWithin)),
      rest,
      share: 1 - rest.length / subject.length,
    },
    evidence: [
      ...(named.some(({ isInMap }) => isInMap) ? (['map'] as const) : []),
      ...(spots.some(({ line }) => line !== undefined) ? (['markers'] as const) : []),
    ],
  }
}

/** A short task that one domain's description spells out gets that domain's files, but no landmark ahead of them. */
function byDescription(
  task: Task,
  subject: readonly string[],
  concepts: readonly Concept[],
  domainIndex: DomainIndex,
  paths: readonly string[],
): MapEvidence | undefined {
  const parts = task.long ? [] : subject.flatMap(partsOfName)
  const [domain, second] = concepts.flatMap((concept) =>
    concept.domain && describes(concept.description, parts) ? [concept.domain] : [],
  )
  if (!domain || second || domain.boundaries.includes(ROOT)) return undefined
  const within = new Set(paths.filter((path) => domainIndex.encloses(domain, path)))
  return { guide: { pointed: new Set(), within, rest: [], share: DESCRIBED_SHARE }, evidence: ['map'] }
}
