import { join } from 'node:path'
import { RepoContextError } from '../../../output/errors.js'
import { blame, commitsOf, ignoredRevisions, rangeBefore } from '../../../repo/files/line-history.js'
import { Renames } from '../../../repo/files/renames.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { missingHistory } from '../../../repo/git/commits.js'
import { diffToDisk } from '../../../repo/git/diff.js'
import { shownMessagesOf, type Message } from '../../../repo/git/messages.js'
import type { WorkTree } from '../../../repo/git/work-tree.js'
import { findWorkTreeTop, pathWithin } from '../../../repo/location/root.js'
import { parentOf } from '../../../util/paths.js'
import { shortened } from '../../../util/text.js'
import type { KnowledgeHit } from '../recall/data.js'
import { commitHit, commitRefOf } from '../recall/hits.js'
import type { WhyCommit } from './data.js'
import type { PathSubject } from './subject.js'

export interface PathHistory {
  /** Those that explain most come first, so that any start of the list is a fair choice. `age` counts from the newest. */
  commits: { commit: WhyCommit; age: number }[]
  /** Those that wrote some of the lines in the place that they were moved from. */
  moved: KnowledgeHit[]
  total: number
  ignored: number
  warnings: string[]
}

const THANKS = /(?<=^|\n\n)Thanks?\b.*(?:\n.+)*/g
const LONGEST_SUBJECT = 200
const LONGEST_BODY = 320

export function whyCommitOf({ sha, date, author, subject, body }: Message): WhyCommit {
  const prose = shortened(body.replace(THANKS, '').replace(/\s+/g, ' ').trim(), LONGEST_BODY)
  return {
    sha,
    ref: commitRefOf(sha),
    date,
    author: shortened(author, 60),
    subject: shortened(subject, LONGEST_SUBJECT),
    ...(prose && { body: prose }),
  }
}

export async function historyOfPath(snapshot: Snapshot, subject: PathSubject, limit: number): Promise<PathHistory> {
  const { workTree, root } = snapshot
  const none = (warning: string): PathHistory => ({ commits: [], moved: [], total: 0, ignored: 0, warnings: [warning] })
  if (!workTree?.head)
    return none(workTree ? 'There is no commit yet.' : 'The root is a plain folder, so it has no history.')
  const submodule = pathWithin(root, findWorkTreeTop(join(root, parentOf(subject.path))) ?? root)
  if (submodule) return none(`${subject.path} has its history in a submodule: ask again with --root ${submodule}.`)
  const committed = await asCommitted(snapshot, workTree, subject)
  if (!committed)
    return none(`${subject.about === 'lines' ? 'These lines are' : `${subject.path} is`} not committed yet.`)

  const ignored = new Set(await ignoredRevisions(snapshot, workTree))
  const { shas, lines, warnings } = await trace(snapshot, workTree, committed, [...ignored])
  const all = shas.filter((sha) => !ignored.has(sha))
  const first = workTree.shallow || warnings.length > 0 ? undefined : shas.at(-1)
  const byLines = all.toSorted((a, b) => (lines.get(b) ?? 0) - (lines.get(a) ?? 0))
  const chosen = [...new Set([...all.filter((sha, age) => age === 0 || sha === first), ...byLines])].slice(0, limit)
  const ages = new Map(all.map((sha, age) => [sha, age]))
  const elsewhere = [...lines]
    .filter(([sha]) => subject.about === 'lines' && !ages.has(sha) && !ignored.has(sha))
    .sort((a, b) => b[1] - a[1])
  const messages = await shownMessagesOf(workTree, [...chosen, ...elsewhere.slice(0, limit).map(([sha]) => sha)])
  const commits = messages.slice(0, chosen.length).map((message) => ({
    commit: {
      ...whyCommitOf(message),
      ...(lines.has(message.sha) && { lines: lines.get(message.sha) }),
      ...(message.sha === first && { first: true as const }),
    },
    age: ages.get(message.sha)!,
  }))
  warnings.push(...missingHistory(workTree))
  if (subject.isGone) warnings.push(await whereItWent(snapshot, subject.path))
  return {
    commits,
    moved: messages.slice(chosen.length).map(commitHit),
    total: all.length + elsewhere.length,
    ignored: shas.filter((sha) => ignored.has(sha)).length,
    warnings,
  }
}

async function whereItWent(snapshot: Snapshot, path: string): Promise<string> {
  const now = await new Renames(snapshot).of(path)
  return now === undefined ? `${path} no longer exists.` : `${path} is now ${now}.`
}

/** The path and the lines as HEAD has them. Undefined when it has none of them. */
async function asCommitted(
  { listing }: Snapshot,
  workTree: WorkTree,
  subject: PathSubject,
): Promise<PathSubject | undefined> {
  if (subject.about === 'folder' || subject.isGone || !listing.changed.has(subject.path)) return subject
  const gone = [...listing.changed].filter((path) => !listing.has(path))
  const diff = (await diffToDisk(workTree, 'HEAD', [subject.path, ...gone])).find(({ path }) => path === subject.path)
  // Git has no diff for an untracked file, nor for one whose staged edit was undone on disk.
  if (!diff) return (await commitsOf(workTree, subject.path, [], false)).length > 0 ? subject : undefined
  const ranges = subject.ranges.flatMap((range) => rangeBefore(range, diff.hunks) ?? [])
  const isNew = diff.change === 'added' || (subject.about === 'lines' && ranges.length === 0)
  return isNew ? undefined : { ...subject, path: diff.oldPath, ranges }
}

async function trace(
  { reader }: Snapshot,
  workTree: WorkTree,
  { about, path, ranges, isGone }: PathSubject,
  ignored: readonly string[],
): Promise<{ shas: string[]; lines: Map<string, number>; warnings: string[] }> {
  const hasLines = about === 'lines' || (about === 'file' && !isGone && 'text' in reader.unmasked(path))
  try {
    const [shas, lines] = await Promise.all([
      commitsOf(workTree, path, ranges, about === 'file'),
      hasLines ? blame(workTree, path, ranges, ignored) : new Map<string, number>(),
    ])
    return { shas, lines, warnings: [] }
  } catch (error) {
    if (!(error instanceof RepoContextError)) throw error
    // A partial clone has the trees of old commits, and not their files.
    const warning = `These are the commits of the whole file, under its present name. ${error.message}`
    return { shas: await commitsOf(workTree, path, [], false), lines: new Map(), warnings: [warning] }
  }
}
