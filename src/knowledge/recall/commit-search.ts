import { MessageIndex } from '../../indexing/message-index.js'
import { shownMessagesOf, type Message } from '../../repo/messages.js'
import type { Snapshot } from '../../repo/snapshot.js'
import { scoreCommits } from '../../retrieval/signals/history.js'
import type { Match, Relevance } from './relevance.js'

export type MatchingCommit = Message & Match

/** In terms, with the subject twice. */
const AVERAGE_MESSAGE = 30
const FEWEST_READ = 60

/** The commits whose messages are most about the task; at least `count` are looked at. */
export async function matchingCommits(
  { workTree, cache }: Snapshot,
  relevance: Relevance,
  count: number,
): Promise<MatchingCommit[]> {
  if (!workTree?.head) return []
  const shas = await MessageIndex.with(workTree, cache, (index) => {
    const { all, title } = scoreCommits(index, index.lengths, AVERAGE_MESSAGE, relevance.task)
    const matching: number[] = []
    for (let commit = 0; commit < all.length; commit++) if ((all[commit]! += title[commit]!) > 0) matching.push(commit)
    return matching
      .sort((a, b) => all[b]! - all[a]!)
      .slice(0, Math.max(count, FEWEST_READ))
      .map((commit) => index.shas[commit]!)
  })
  return (await shownMessagesOf(workTree, shas))
    .map((message) => ({ ...message, ...relevance.of(message.subject, message.body.split('\n')) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
}
