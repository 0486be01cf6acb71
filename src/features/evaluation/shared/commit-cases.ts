import { roleOf } from '../../../code/files/roles.js'
import { termsOf } from '../../../code/index/terms/terms.js'
import type { Role } from '../../../languages/shared/file-roles.js'
import { contentWords } from '../../../ranking/task/task.js'
import { readFileBlobs } from '../../../repo/git/blobs.js'
import { SHORT_SHA } from '../../../repo/git/commits.js'
import { recentEdits, type Edit } from '../../../repo/git/edits.js'
import type { WorkTree } from '../../../repo/git/work-tree.js'
import { textOf } from '../../../repo/redaction/file-text.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { SearchSpace } from '../../context/search-space.js'
import { caseFor, type Case } from './cases.js'
import { LACKS_FILES, withPastObjects } from './revisions.js'

export interface CommitCases {
  /** The cases, newest first. */
  cases: (Case & { time: number })[]
  /** Among the commits that were looked at, those that make no case. */
  passedOver: number
}

const LOOKED_AT_FOR_A_CASE = 10
const MOST_CHANGED = 20
const MOST_EXPECTED = 5
const FEWEST_WORDS = 2

/** Nobody looks for these to do a task. */
const NEVER_EXPECTED: readonly Role[] = ['changelog', 'generated', 'vendored', 'translation']

/** Subjects that say what was done to the files, and not what they are about. */
const CHORE =
  /^(?:(?:merge|revert|bump|release|wip|lint|reformat)(?:s|e?d|ing)?\b|fixup!|squash!|v?\d+\.\d+)|\b(?:typos?|version bump|deps)\b/i

/** A subject of nothing but these, such as "Minor edit", could be about any file. */
const GENERIC = new Set(
  termsOf(`add address again better bit bug change clean cleanup code comment correct doc edit error feedback file fix improve
    issue minor more new refactor remove review rewrite simplify small some space test tidy trailing tweak update whitespace`),
)

/** Each commit's subject as a query, to be searched at its parent for the files that it went on to change. */
export async function commitCases(space: SearchSpace, most: number): Promise<CommitCases> {
  const { workTree, listing } = space.indexed.snapshot
  if (!workTree?.head) return { cases: [], passedOver: 0 }
  const isSearched = (path: string): boolean => space.inScope(path) && !listing.hiddenBecause(path)
  const edits = await recentEdits(workTree, workTree.head, most * LOOKED_AT_FOR_A_CASE)
  const cases = new Map<string, CommitCases['cases'][number]>()
  let lookedAt = 0
  while (cases.size < most && lookedAt < edits.length) {
    const batch = edits.slice(lookedAt, (lookedAt += most - cases.size)).filter(isTelling)
    const files = batch.flatMap((edit) => edit.files.filter(({ path }) => isSearched(path)))
    const { roles, lacksSome } = await withPastObjects(rolesOf(workTree, files))
    if (lacksSome) space.indexed.warnings.push(LACKS_FILES)
    for (const edit of batch) {
      const [query, expectedPaths] = [queryOf(edit), expectedOf(edit, roles)]
      if (expectedPaths.length === 0 || expectedPaths.length > MOST_EXPECTED || cases.has(query)) continue
      cases.set(query, { ...caseFor(edit.sha.slice(0, SHORT_SHA), query, expectedPaths, edit.parent), time: edit.time })
    }
  }
  return { cases: [...cases.values()], passedOver: Math.min(lookedAt, edits.length) - cases.size }
}

function isTelling(edit: Edit): boolean {
  const query = queryOf(edit)
  const words = contentWords(query).filter((word) => !/^\d+$/.test(word))
  const isSpecific = termsOf(words.join(' ')).some((term) => !GENERIC.has(term))
  // A script without spaces has a whole sentence in one word.
  const saysEnough = (words.length >= FEWEST_WORDS && isSpecific) || /[\u0e00-\ud7ff]{4}/.test(query)
  return saysEnough && edit.files.length <= MOST_CHANGED && !CHORE.test(edit.subject) && !CHORE.test(query)
}

/** Without `fix(scope):` but for its scope, and without the number that the merge gave it. */
function queryOf({ subject }: Edit): string {
  const type = /^(?:feat|fix|chore|refactor|perf|style|build|ci)(?:\(([^)]*)\))?!?: /i
  return maskText(
    subject
      .replace(type, '$1 ')
      .replace(/\(#\d+\)$/, '')
      .trim()
      .toWellFormed(),
  )
}

/** The source that it changed; where it changed none, the other files. */
function expectedOf({ files }: Edit, roles: ReadonlyMap<object, Role>): string[] {
  const known = files.filter((file) => roles.has(file) && !NEVER_EXPECTED.includes(roles.get(file)!))
  const source = known.filter((file) => roles.get(file) === 'source')
  // The tests and docs beside new source are not what its subject is about.
  const addsSource = files.some(({ path, before }) => before === undefined && roleOf(path) === 'source')
  return (source.length > 0 || addsSource ? source : known).map(({ path }) => path)
}

/** The roles of the changed files. Only those that the parent had as text get one. */
async function rolesOf(
  workTree: WorkTree,
  files: Edit['files'],
): Promise<{ roles: Map<object, Role>; lacksSome: boolean }> {
  const earlier = files.filter(({ before }) => before !== undefined)
  const blobOf = await readFileBlobs(
    workTree,
    earlier.map(({ path, before }) => [path, before!]),
  )
  const roles = new Map(
    earlier.flatMap((file) => {
      const blob = blobOf(file.path, file.before!)
      const content = typeof blob === 'string' ? undefined : textOf(file.path, blob)
      return content && 'text' in content && content.text ? [[file, roleOf(file.path, content.text)] as const] : []
    }),
  )
  return { roles, lacksSome: earlier.some(({ path, before }) => blobOf(path, before!) === 'unreadable') }
}
