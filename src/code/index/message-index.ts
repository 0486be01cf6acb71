import { tryGit } from '../../repo/git/git.js'
import { messagesOf, type Message } from '../../repo/git/messages.js'
import type { WorkTree } from '../../repo/git/work-tree.js'
import { IntList } from '../../util/int-list.js'
import { walkable } from '../../util/walkable.js'
import { depthLabelOf } from './history.js'
import { Container, encodeContainer, type Labels } from './store/container.js'
import type { IndexStore } from './store/index-store.js'
import { PostingsReader } from './store/postings-reader.js'
import { PostingsWriter } from './store/postings-writer.js'
import { Field, termKey } from './terms/fields.js'

const MOST_COMMITS = 50_000
const CHARACTERS_READ = 4000

/** Up to this many commits past the stored ones are read on each call. With more, all are stored anew. */
const MOST_UNSTORED = 300

/** The terms of whole commit messages, far back. It is built only for a search of the history. */
export class MessageIndex {
  /** The ids of the commits, newest first. */
  readonly shas: string[]
  /** Each message's length in terms. */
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

  /** The index at HEAD. */
  static async open(workTree: WorkTree, store: IndexStore): Promise<MessageIndex> {
    const labels = { head: workTree.head!, depth: depthLabelOf(workTree) }
    const asItIs = (container: Container): Container => container
    const stored = store.open('messages', asItIs)
    const newer = stored?.labels.depth === labels.depth ? await since(workTree, stored.labels.head!) : undefined
    if (stored && newer)
      return new MessageIndex(newer.length > 0 ? [Container.of(encode(newer, {})), stored] : [stored])
    const bytes = encode(await logOf(workTree, labels.head, MOST_COMMITS), labels)
    return new MessageIndex([store.save('messages', bytes, asItIs).value])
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
