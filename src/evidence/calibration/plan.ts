import { isSearchedIn, type SearchSpace } from '../../context/search-space.js'
import { conceptsOf } from '../../map/concepts.js'
import { markersIn } from '../../map/markers.js'
import { RepoContextError } from '../../receipt/errors.js'
import { caseFor, type Case } from '../cases.js'
import { commitCases } from '../commit-cases.js'
import type { SOURCES } from './data.js'
import type { Feedback } from './feedback.js'
import { offTopicPhrases } from './negatives.js'
import { split } from './split.js'

export interface Sample extends Case {
  source: (typeof SOURCES)[number]
  /** In seconds. Map concepts and negatives have none. */
  time?: number
}

export interface Plan {
  training: Sample[]
  heldOut: Sample[]
}

export interface Materials {
  most: number
  /** Oldest first. */
  feedback: readonly Feedback[]
  /** Where the cases that are not made from a commit are searched; absent for the work tree. */
  commit?: string
  /** Queries that the result will be judged by, and so must not be fitted on. */
  withheld?: readonly string[]
}

const NEGATIVE_SHARE = 1 / 4
const MOST_CONCEPT_SHARE = 1 / 8
const MOST_CONCEPT_PATHS = 3

/** Feedback first, as it is what users really asked; then the map; commits fill what is left. */
export async function planFor(space: SearchSpace, materials: Materials): Promise<Plan> {
  const { most, commit, withheld = [] } = materials
  const taken = new Set(withheld.map(keyOf))
  const isNew = ({ query }: Case): boolean => taken.size < taken.add(keyOf(query)).size
  const searched = (paths: readonly string[]): string[] => paths.filter((path) => isSearchedIn(space, path))
  const sample = (source: Sample['source'], query: string, paths: string[], time?: number): Sample => ({
    ...caseFor(source, query, paths, commit),
    source,
    time,
  })
  const isUsable = (one: Sample): boolean => one.expectedPaths.length > 0 && isNew(one)

  const negatives = offTopicPhrases(space)
    .map((phrase) => sample('negatives', phrase, []))
    .filter(isNew)
    .slice(0, Math.floor(most * NEGATIVE_SHARE))
  const room = most - negatives.length
  const feedback = materials.feedback
    .toReversed()
    .map(({ query, useful, recordedAt }) =>
      sample('feedback', query, searched(useful), Math.floor(Date.parse(recordedAt) / 1000)),
    )
    .filter(isUsable)
    .slice(0, room)
  const lost = materials.feedback.filter(({ useful }) => searched(useful).length === 0).length
  if (lost > 0)
    space.indexed.warnings.push(`${lost} of the feedback entries name no file that is searched, and are not used.`)
  const markers = markersIn(space.indexed.index, space.repository.config)
  const concepts = conceptsOf(space.authored?.map ?? { domains: [], flows: [] }, markers)
    .map(({ id, description, spots }) => {
      const paths = searched([...new Set(spots.map(({ path }) => path))]).slice(0, MOST_CONCEPT_PATHS)
      return sample('map', `${id} ${description}`.trim(), paths)
    })
    .filter(isUsable)
    .slice(0, Math.min(room - feedback.length, Math.floor(most * MOST_CONCEPT_SHARE)))
  const commits = (await fromCommits(space, room - feedback.length - concepts.length)).filter(isNew)
  return split([...feedback, ...commits], [concepts, negatives])
}

/** A clone that cannot give its past can still be calibrated on the rest. */
async function fromCommits(space: SearchSpace, most: number): Promise<Sample[]> {
  try {
    return (await commitCases(space, most)).cases.map((one) => ({ ...one, source: 'commits' }))
  } catch (error) {
    if (!(error instanceof RepoContextError)) throw error
    space.indexed.warnings.push(`Commits are not used: ${error.message}`)
    return []
  }
}

function keyOf(query: string): string {
  return query.toLowerCase().replace(/\s+/g, ' ').trim()
}
