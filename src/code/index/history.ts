import { statSync } from 'node:fs'
import { join } from 'node:path'
import { describeCommits, recentCommits, type LoggedCommit } from '../../repo/git/log.js'
import type { WorkTree } from '../../repo/git/work-tree.js'
import { groupBy } from '../../util/counting-sort.js'
import { IntList } from '../../util/int-list.js'
import { walkable } from '../../util/walkable.js'
import { Container, encodeContainer, type Labels } from './store/container.js'
import type { IndexStore } from './store/index-store.js'
import { PostingsReader } from './store/postings-reader.js'
import { PostingsWriter } from './store/postings-writer.js'
import { Field, termKey } from './terms/fields.js'

const COMMIT_COUNT = 3000

/** A larger commit is a reformatting or a move, and says nothing about any one file. */
export const MOST_PATHS = 40

/** The recent commits, newest first: their subjects' terms, and the paths that each changed. */
export class History {
  readonly paths: string[]
  /** Commit `c` changed the `paths` that `changes` numbers from `firstChanges[c]` up to `firstChanges[c + 1]`. */
  readonly firstChanges: Int32Array
  readonly changes: Int32Array
  /** The length of each commit's subject, in terms. */
  readonly subjectLengths: Int32Array
  /** The changes again, grouped by path: the commits of path `p` start at `firstCommits[p]` in `pathCommits`. */
  readonly firstCommits: Int32Array
  private readonly pathCommits: Int32Array
  private readonly reader: PostingsReader
  private readonly scratch = new IntList()

  constructor(readonly container: Container) {
    this.paths = container.strings('paths')
    this.firstChanges = container.integers('firstChanges')
    this.changes = container.integers('changes')
    this.subjectLengths = container.integers('subjectLengths')
    this.firstCommits = container.integers('firstCommits')
    this.pathCommits = container.integers('pathCommits')
    this.reader = new PostingsReader(container)
  }

  get count(): number {
    return this.subjectLengths.length
  }

  /** Pairs of commit and count. Valid until the next call. */
  postings(term: string): Int32Array {
    this.scratch.length = 0
    this.reader.read(termKey(Field.body, term), this.scratch)
    return this.scratch.view()
  }

  /** The commits that changed a path, newest first. */
  commitsOf(path: number): Int32Array {
    return this.pathCommits.subarray(this.firstCommits[path], this.firstCommits[path + 1])
  }

  shas(): string[] {
    return this.container.strings('shas')
  }

  commits(): LoggedCommit[] {
    const subjects = this.container.strings('subjects')
    return this.shas().map((sha, commit) => {
      const changes = this.changes.subarray(this.firstChanges[commit], this.firstChanges[commit + 1])
      return { sha, subject: subjects[commit]!, paths: Array.from(changes, (path) => this.paths[path]!) }
    })
  }
}

const decodeHistory = (container: Container): History => new History(container)

export function openHistory(store: IndexStore): History | undefined {
  return store.open('history', decodeHistory)
}

/** The history at HEAD. Only commits that the stored one lacks are asked of git. */
export async function refreshHistory(workTree: WorkTree | undefined, store: IndexStore): Promise<History> {
  if (!workTree?.head) return emptyHistory()
  const depth = depthLabelOf(workTree)
  const stored = openHistory(store)
  const usable = stored?.container.labels.depth === depth ? stored : undefined
  if (usable?.container.labels.head === workTree.head) return usable

  const known = new Map(usable?.commits().map((commit) => [commit.sha, commit]))
  const shas = await recentCommits(workTree, COMMIT_COUNT)
  const unknown = shas.filter((sha) => !known.has(sha))
  for (const commit of await describeCommits(workTree, unknown)) known.set(commit.sha, commit)
  const bytes = encodeHistory(
    shas.flatMap((sha) => known.get(sha) ?? []),
    { head: workTree.head, depth },
  )
  return store.save('history', bytes, decodeHistory).value
}

/** Deepening a shallow clone changes its history and leaves HEAD alone. */
export function depthLabelOf({ shallow, commonDir }: WorkTree): string {
  return shallow ? String(statSync(join(commonDir, 'shallow')).mtimeMs) : 'full'
}

export function emptyHistory(): History {
  return new History(Container.of(encodeHistory([], {})))
}

function encodeHistory(commits: LoggedCommit[], labels: Labels): Buffer {
  const pathNumbers = new Map<string, number>()
  const [firstChanges, changes, subjectLengths] = [new IntList(), new IntList(), new IntList()]
  const commitOfChange = new IntList()
  const postings = new PostingsWriter()
  commits.forEach(({ subject, paths }, commit) => {
    firstChanges.push(changes.length)
    for (const path of paths.length > MOST_PATHS ? [] : paths) {
      if (!pathNumbers.has(path)) pathNumbers.set(path, pathNumbers.size)
      changes.push(pathNumbers.get(path)!)
      commitOfChange.push(commit)
    }
    subjectLengths.push(postings.addText(walkable(subject), 0, subject.length, commit))
  })
  firstChanges.push(changes.length)
  const byPath = groupBy(changes.view(), commitOfChange.view(), pathNumbers.size)
  return encodeContainer(labels, {
    shas: commits.map(({ sha }) => sha),
    subjects: commits.map(({ subject }) => subject),
    paths: [...pathNumbers.keys()],
    firstChanges: firstChanges.view(),
    changes: changes.view(),
    firstCommits: byPath.starts,
    pathCommits: byPath.values,
    subjectLengths: subjectLengths.view(),
    ...postings.encode(),
  })
}
