import { groupedBy, memoised, sumOf } from '../../util/collections.js'
import { baseNameOf, holds, parentOf, ROOT, upwardFrom } from '../../util/paths.js'
import { nulSeparated, tryGit } from '../git/git.js'
import { lastCommitOf } from '../git/past.js'
import type { WorkTree } from '../git/work-tree.js'
import type { Snapshot } from './snapshot.js'

const MOST_STEPS = 8
const MOST_SEARCHES = 60

/** Follows paths that are gone through the commits, the staged changes and the untracked files. */
export class Renames {
  private uncommitted: Removal[] | undefined
  private readonly byCommit = new Map<string, Removal[]>()
  private searches = 0

  constructor(private readonly snapshot: Snapshot) {}

  /** Where a file or folder is now. */
  async of(path: string): Promise<string | undefined> {
    let current: string | undefined = path
    for (let step = 0; current !== undefined && step < MOST_STEPS; step++) {
      current = await this.nextName(current)
      if (current !== undefined && this.snapshot.listing.has(current)) return current
    }
    return undefined
  }

  private async nextName(path: string): Promise<string | undefined> {
    const { workTree } = this.snapshot
    if (!workTree?.head) return undefined
    this.uncommitted ??= await uncommittedRemovals(workTree, this.snapshot)
    if (this.uncommitted.some(({ from }) => holds(path, from))) return this.movedTo(path, this.uncommitted)
    // A search for a path that never existed reads the whole history.
    const commit = ++this.searches > MOST_SEARCHES ? undefined : await lastCommitOf(workTree, path)
    if (commit === undefined) return undefined
    if (!this.byCommit.has(commit)) this.byCommit.set(commit, await removalsIn(workTree, commit))
    return this.movedTo(path, this.byCommit.get(commit)!)
  }

  /** A folder has moved to where most of its files went: in their old layout, or else into a folder of their own. */
  private movedTo(path: string, removals: readonly Removal[]): string | undefined {
    const inside = removals.filter(({ from }) => holds(path, from))
    const isMost = ({ length }: readonly unknown[]): boolean => 2 * length > inside.length
    const byPlace = groupedBy(inside, ({ from, to }) => {
      const rest = from.slice(path.length)
      return to?.endsWith(rest) ? to.slice(0, to.length - rest.length) : undefined
    })
    const [place] = [...byPlace].find(([, moved]) => isMost(moved)) ?? []
    const targets = inside.flatMap(({ to }) => to ?? [])
    if (place !== undefined || !isMost(targets)) return place
    const shared = upwardFrom(parentOf(targets[0]!)).find((folder) => targets.every((to) => holds(folder, to)))!
    const held = this.snapshot.listing.filesIn(shared).length
    return shared !== ROOT && held < 2 * targets.length ? shared : undefined
  }
}

/** A file that left its path, and where it went if it was moved. Empty files are all alike, and so are left out. */
export interface Removal {
  from: string
  to?: string
}

const EMPTY_BLOB = /^(?:e69de29bb2d1d643|473a0f4c3be8a936)/
const RAW = ['--raw', '--no-abbrev', '--diff-filter=RD', '-z', '--relative', '--no-ext-diff', '--no-textconv']
const MOST_NEW_FILES = 2000
const MOST_COMPARED = 20

/** Git's own bar for a rename. */
const LEAST_SIMILARITY = 0.5

export function removalsIn(workTree: WorkTree, commit: string): Promise<Removal[]> {
  return removalsOf(workTree, ['diff-tree', '-r'], [`${commit}^`, commit])
}

/** Git sees no move until both ends are staged. Before that, a new file with the same or a like text is one. */
async function uncommittedRemovals(workTree: WorkTree, { listing, reader }: Snapshot): Promise<Removal[]> {
  const gone = [...listing.changed].filter((path) => !listing.has(path))
  if (gone.length === 0) return []
  const staged = (await removalsOf(workTree, ['diff-index', '--cached'], ['HEAD'])).filter(({ to }) => to !== undefined)
  const entries = nulSeparated((await outputOf(workTree, ['ls-tree', '-r', '-z', 'HEAD'])) ?? '')
  const blobs = new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(/\s/, 3)[2]!]))
  const settled = new Set(staged.flatMap(({ from, to }) => [from, to]))
  const added = [...listing.changed]
    .filter((path) => listing.files.has(path) && !blobs.has(path) && !settled.has(path) && !/^"|\n/.test(path))
    .slice(0, MOST_NEW_FILES)
  const input = added.map((path) => `${workTree.prefix}${path}\n`).join('')
  const hashes = (await outputOf(workTree, ['hash-object', '--no-filters', '--stdin-paths'], input))?.split('\n') ?? []

  const removals = [...staged]
  const textOf = memoised((path) => reader.unmaskedText(path))
  let compared = 0
  for (const from of gone) {
    const blob = blobs.get(from)
    if (blob === undefined || EMPTY_BLOB.test(blob) || settled.has(from)) continue
    let alike = added.filter((_, at) => hashes[at] === blob)
    if (alike.length === 0 && added.length > 0 && ++compared <= MOST_COMPARED) {
      const before = (await outputOf(workTree, ['cat-file', 'blob', blob])) ?? ''
      alike = added.filter((path) => similarity(before, textOf(path)) >= LEAST_SIMILARITY)
    }
    const named = alike.filter((path) => baseNameOf(path) === baseNameOf(from))
    removals.push({ from, to: [named, alike].find(({ length }) => length === 1)?.[0] })
  }
  return removals
}

async function removalsOf(workTree: WorkTree, command: string[], revisions: string[]): Promise<Removal[]> {
  const run = (bar: string): Promise<string | undefined> =>
    outputOf(workTree, [...command, bar, ...RAW, ...revisions, '--'])
  // A partial clone may lack the old text, and can still tell the moves that changed nothing.
  const fields = nulSeparated((await run('-M')) ?? (await run('-M100%')) ?? '')
  const removals: Removal[] = []
  for (let at = 0; at < fields.length;) {
    const [, , blob = '', , status] = fields[at++]!.split(' ')
    const removal = { from: fields[at++]!, to: status === 'D' ? undefined : fields[at++] }
    if (!EMPTY_BLOB.test(blob)) removals.push(removal)
  }
  return removals
}

/** The share of the longer text that lies on lines which both have. */
function similarity(before: string, after: string): number {
  const longest = Math.max(before.length, after.length, 1)
  if (Math.min(before.length, after.length) < LEAST_SIMILARITY * longest) return 0
  const lines = new Set(before.split(/\r?\n/))
  return sumOf(after.split('\n'), (line) => (lines.has(line) ? line.length + 1 : 0)) / longest
}

/** Undefined when git fails: then no move is known. */
async function outputOf(
  { folder, withoutFilters }: WorkTree,
  args: string[],
  input?: string,
): Promise<string | undefined> {
  const { code, stdout } = await tryGit(folder, args, { input, config: withoutFilters })
  return code === 0 ? stdout.toString() : undefined
}
