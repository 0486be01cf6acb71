import { maskText } from '../redaction/mask.js'
import { git, nulSeparated } from './git.js'
import { PLAIN_LOG } from './log.js'
import type { WorkTree } from './work-tree.js'

/** A commit as its author explains it. */
export interface Message {
  sha: string
  date: string
  author: string
  subject: string
  /** The message's body, without trailers such as `Signed-off-by`. */
  body: string
}

const FORMAT = ['-z', '--no-patch', '--no-use-mailmap', '--format=%H%n%as%n%an%n%s%n%b']
const TRAILER =
  /^(?:[\w-]{2,30}-(?:by|to|id|on)|git-svn-id|cc|differential revision): .*|^\(cherry picked from .*|^-{5,}$/gim

/** `selection` is what `git log` should list. The text is masked. */
export async function messagesOf(
  { folder }: WorkTree,
  selection: readonly string[],
  input?: string,
): Promise<Message[]> {
  const output = await git(folder, ['log', ...PLAIN_LOG, ...FORMAT, ...selection], { input })
  return nulSeparated(output).map((entry) => {
    const [sha = '', date = '', author = '', subject = '', ...body] = entry.trimStart().split('\n')
    return {
      sha,
      date,
      author,
      subject: maskText(subject),
      body: maskText(body.join('\n').replace(TRAILER, '').trim()),
    }
  })
}

export async function shownMessagesOf(workTree: WorkTree, shas: readonly string[]): Promise<Message[]> {
  if (shas.length === 0) return []
  return messagesOf(workTree, ['--no-walk=unsorted', '--stdin', '--'], shas.join('\n'))
}
