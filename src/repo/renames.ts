import { baseNameOf, holds } from './folders.js'
import { nulSeparated, tryGit } from './git.js'
import { lastCommitOf } from './past.js'
import type { Snapshot } from './snapshot.js'

type Moves = readonly (readonly [from: string, to: string])[]

const MOST_STEPS = 8
const MOST_SEARCHES = 60
const MOST_HASHED = 2000
const RENAMES = ['--name-status', '--diff-filter=R', '-z', '--relative', '--no-ext-diff', '--no-textconv']

/** Follows paths that are gone through the commits, the staged changes and the untracked files. */
export class Renames {
  /** The moves of each change that was looked at: the uncommitted ones first, then commits by their ids. */
  private readonly known = new Map<string, Moves>()
  private searches = 0

  constructor(private readonly snapshot: Snapshot) {}

  /** Where a file or folder is now. */
  async of(path: string): Promise<string | undefined> {
    if (!this.snapshot.workTree?.head) return undefined
    if (this.known.size === 0) this.known.set('', await this.uncommitted())
    let current: string | undefined = path
    for (let step = 0; current !== undefined && step < MOST_STEPS; step++) {
      current = await this.nextName(current)
      if (current !== undefined && this.snapshot.listing.has(current)) return current
    }
    return undefined
  }

  private async nextName(path: string): Promise<string | undefined> {
    const pending = movedTo(path, this.known.get('')!)
    // A search for a path that never existed reads the whole history.
    if (pending !== undefined || ++this.searches > MOST_SEARCHES) return pending
    const commit = await lastCommitOf(this.snapshot.workTree!, path)
    if (commit === undefined) return undefined
    if (!this.known.has(commit)) this.known.set(commit, await this.moves(['diff-tree', '-r'], [`${commit}^`, commit]))
    return movedTo(path, this.known.get(commit)!)
  }

  private async moves(command: string[], revisions: string[]): Promise<Moves> {
    // A partial clone may lack the old text, and can still tell the moves that changed nothing.
    const run = (similarity: string): Promise<string> =>
      this.git([...command, similarity, ...RENAMES, ...revisions, '--'])
    const fields = nulSeparated((await run('-M')) || (await run('-M100%')))
    return fields.flatMap((_, at) => (at % 3 === 0 ? [[fields[at + 1]!, fields[at + 2]!] as const] : []))
  }

  /** Git sees no move until both ends are staged. Before that, a new file with the same content or name is one. */
  private async uncommitted(): Promise<Moves> {
    const { changed, files } = this.snapshot.listing
    const gone = new Set([...changed].filter((path) => !this.snapshot.listing.has(path)))
    if (gone.size === 0) return []
    const staged = await this.moves(['diff-index', '--cached'], ['HEAD'])
    const entries = nulSeparated(await this.git(['ls-tree', '-r', '-z', 'HEAD']))
    const blobs = new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(/\s/, 3)[2]]))
    const added = [...changed]
      .filter(
        (path) => files.has(path) && !blobs.has(path) && !/^"|\n/.test(path) && !staged.some(([, to]) => to === path),
      )
      .slice(0, MOST_HASHED)
    const input = added.map((path) => `${this.snapshot.workTree!.prefix}${path}\n`).join('')
    const hashes = (await this.git(['hash-object', '--no-filters', '--stdin-paths'], input)).split('\n')
    const unstaged = [...gone].filter((path) => !staged.some(([from]) => from === path))
    const paired = unstaged.flatMap((from) => {
      const sameName = added.filter((path) => baseNameOf(path) === baseNameOf(from) && !COMMON_NAME.test(path))
      const sameContent = added.filter((_, at) => hashes[at] === blobs.get(from))
      const both = sameContent.filter((path) => baseNameOf(path) === baseNameOf(from))
      const to = [both, sameContent, sameName].find((candidates) => candidates.length === 1)?.[0]
      return to === undefined ? [] : [[from, to] as const]
    })
    return [...staged, ...paired]
  }

  /** Empty when git fails: then no move is known. */
  private async git(args: string[], input?: string): Promise<string> {
    const { folder, withoutFilters } = this.snapshot.workTree!
    const { code, stdout } = await tryGit(folder, args, { input, config: withoutFilters })
    return code === 0 ? stdout.toString() : ''
  }
}

/** Names that unrelated files share. */
const COMMON_NAME =
  /(?:^|\/)(?:index|main|mod|lib|__init__|package|Cargo|go|pyproject|pom|build|tsconfig|README)\.[^/]*$/

/** A folder has moved to where most of its moved files went. */
function movedTo(path: string, moves: Moves): string | undefined {
  const inside = moves.filter(([from]) => holds(path, from))
  const votes = new Map<string, number>()
  for (const [from, to] of inside) {
    const rest = from.slice(path.length)
    const place = to.slice(0, to.length - rest.length)
    if (to.endsWith(rest)) votes.set(place, (votes.get(place) ?? 0) + 1)
  }
  return [...votes].find(([, count]) => 2 * count > inside.length)?.[0]
}
