import { baseNameOf } from './folders.js'
import { nulSeparated, tryGit } from './git.js'
import { memoised } from './memoised.js'
import type { Snapshot } from './snapshot.js'
import { sumOf } from './sum.js'
import type { WorkTree } from './work-tree.js'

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
export async function uncommittedRemovals(workTree: WorkTree, { listing, reader }: Snapshot): Promise<Removal[]> {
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
