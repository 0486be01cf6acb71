import { tryGit } from '../repo/git.js'
import { messagesOf, type Message } from '../repo/messages.js'
import type { Cache } from '../repo/private-state.js'
import { walkable } from '../repo/walkable.js'
import type { WorkTree } from '../repo/work-tree.js'
import { Field, termKey } from './fields.js'
import { depthLabelOf } from './history.js'
import { IntList } from './int-list.js'
import { openCached, storeCached } from './store/cached.js'
import { Container, encodeContainer, type Labels } from './store/container.js'
import { PostingsReader } from './store/postings-reader.js'
import { PostingsWriter } from './store/postings-writer.js'

const MESSAGES_CACHE = 'messages'

const MOST_COMMITS = 50_000
const CHARACTERS_READ = 4000

/** Up to this many commits past the stored ones are read on each call. With more, all are stored anew. */
const MOST_UNSTORED = 300

/** The terms of whole commit messages, far back. It is built only for a search of the history. */
export class MessageIndex {
  /** Newest first. */
  readonly shas: string[]
  /** In terms. */
  readonly lengths: Int32Array
  private readonly parts: { reader: PostingsReader; first: number }[] = []
  private readonly scratch = new IntList()

  private constructor(containers: readonly Container[]) {
    const lengths = containers.map((container) => container.integers('lengths'))
    this.shas = containers.flatMap((container) => container.strings('shas'))
    this.lengths = new Int32Array(this.shas.length)
    let first = 0
    containers.forEach((container, at) => {
      this.parts.push({ reader: new PostingsReader(container), first })
      this.lengths.set(lengths[at]!, first)
      first += lengths[at]!.length
    })
  }

  /** Lends the index at HEAD to `use`. */
  static async with<Result>(workTree: WorkTree, cache: Cache, use: (index: MessageIndex) => Result): Promise<Result> {
    const labels = { head: workTree.head!, depth: depthLabelOf(workTree) }
    const stored = openCached(cache, MESSAGES_CACHE)
    try {
      const newer = stored?.labels.depth === labels.depth ? await since(workTree, stored.labels.head!) : undefined
      if (stored && newer)
        return use(new MessageIndex(newer.length > 0 ? [Container.of(encode(newer, {})), stored] : [stored]))
      const bytes = encode(await logOf(workTree, labels.head, MOST_COMMITS), labels)
      return use(new MessageIndex([storeCached(cache, MESSAGES_CACHE, bytes).container]))
    } finally {
      stored?.close()
    }
  }

  /** Pairs of commit and count. Valid until the next call. */
  postings(term: string): Int32Array {
    this.scratch.length = 0
    for (const { reader, first } of this.parts) reader.read(termKey(Field.body, term), this.scratch, first)
    return this.scratch.view()
  }
}

/** Undefined when HEAD has moved elsewhere, or far ahead. */
async function since(workTree: WorkTree, stored: string): Promise<Message[] | undefined> {
  const { folder, head } = workTree
  if (stored === head) return []
  if ((await tryGit(folder, ['merge-base', '--is-ancestor', stored, head!])).code !== 0) return undefined
  const newer = await logOf(workTree, `${stored}..${head!}`, MOST_UNSTORED + 1)
  return newer.length <= MOST_UNSTORED ? newer : undefined
}

function logOf(workTree: WorkTree, revisions: string, count: number): Promise<Message[]> {
  return messagesOf(workTree, [
    '--no-merges',
    `--max-count=${count}`,
    revisions,
    '--',
    ...(workTree.prefix ? ['.'] : []),
  ])
}

function encode(messages: readonly Message[], labels: Labels): Buffer {
  const [postings, lengths] = [new PostingsWriter(), new IntList()]
  messages.forEach(({ subject, body }, commit) => {
    // The subject counts twice.
    const text = `${subject}\n${subject}\n${body}`.slice(0, CHARACTERS_READ)
    lengths.push(postings.addText(walkable(text), 0, text.length, commit))
  })
  return encodeContainer(labels, {
    shas: messages.map(({ sha }) => sha),
    lengths: lengths.view(),
    ...postings.encode(),
  })
}
