import { Field } from '../../../code/index/terms/fields.js'
import { wholeTerm } from '../../../code/index/terms/terms.js'
import { RepoContextError } from '../../../output/errors.js'
import { subjectWords } from '../../../ranking/task/task.js'
import { isSearchedIn, type SearchSpace } from '../../context/search-space.js'
import { conceptsOf } from '../../map/model/concepts.js'
import { markersIn } from '../../map/model/markers.js'
import { caseFor, type Case } from '../shared/cases.js'
import { commitCases } from '../shared/commit-cases.js'
import type { Feedback } from '../shared/feedback.js'
import type { SOURCES } from './data.js'

export interface Sample extends Case {
  source: (typeof SOURCES)[number]
  /** The sample's time in seconds. Map concepts and negatives have none. */
  time?: number
}

export interface CalibrationPlan {
  training: Sample[]
  heldOut: Sample[]
}

export interface CalibrationInput {
  most: number
  /** The recorded feedback, oldest first. */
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
export async function planFor(space: SearchSpace, materials: CalibrationInput): Promise<CalibrationPlan> {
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
  const concepts = conceptsOf(space.authored?.map ?? { domains: [], flows: [], acceptedCycles: [] }, markers)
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

/** Tasks from trades that few repositories are about. Some borrow a programmer's word, as real misfires do. */
const OFF_TOPIC = [
  'when is a beehive queen replaced after swarming',
  'update the ferry berth roster at low tide',
  'glaze firing temperature for a stoneware kiln',
  'validate the jockey handicap before a steeplechase',
  'GlacierCrevasseSurveyor',
  'how are hymn verses chosen for evensong',
  'retry the ski lift turnstile after an avalanche warning',
  'vineyard rootstock grafting in spring',
  'list the overdue tuxedo rentals',
  'where is the lighthouse foghorn scheduled',
  'dental crown shade and molar impressions',
  'count the llamas sheared in each paddock',
  'tannery_hide_curing_vat',
  'handle a late curling stone at the hog line',
  'harpsichord quill voicing and tuning',
  'fix the chimney sweep soot certificate',
  'lobster trap quota for the harbour',
  'how is a falcon hooded before the hunt',
  'cancel the mortuary hearse booking',
  'cheddar rind ageing in the cellar',
]

/** The phrases of which no file here holds every word. */
function offTopicPhrases({ indexed: { index }, inScope }: SearchSpace): string[] {
  return OFF_TOPIC.filter((phrase) => {
    const [first = [], ...others] = subjectWords(phrase).map((word) => index.filesWith(Field.body, wholeTerm(word)))
    return !first.some((file) => inScope(index.paths[file]!) && others.every((files) => files.includes(file)))
  })
}

const HELD_OUT_SHARE = 1 / 3

/** With this much feedback, there is enough of it for both parts. */
const FEEDBACK_TO_SHARE = 12

/**
 * The latest of the dated cases are held out, so that none is fitted on what came after it. Among cases of one second,
 * `dated` has the newest first. Of each list without dates, every third case is held out.
 */
export function split(dated: readonly Sample[], undated: readonly Sample[][]): CalibrationPlan {
  const newestFirst = dated.toSorted((a, b) => b.time! - a.time!)
  const feedback = newestFirst.filter(({ source }) => source === 'feedback')
  // Feedback tends to be later than every commit, and would otherwise all be held out.
  const pacing = feedback.length >= FEEDBACK_TO_SHARE ? feedback : newestFirst
  const lastHeldOut = pacing[Math.ceil(pacing.length * HELD_OUT_SHARE) - 1]
  const cut = lastHeldOut ? newestFirst.indexOf(lastHeldOut) + 1 : 0
  const dealt = (isHeldOut: boolean): Sample[] =>
    undated.flatMap((list) => list.filter((_, at) => (at % 3 === 2) === isHeldOut))
  return {
    heldOut: [...dealt(true), ...newestFirst.slice(0, cut)],
    training: [...dealt(false), ...newestFirst.slice(cut)],
  }
}
