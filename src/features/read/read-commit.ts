import type { Listing } from '../../repo/files/listing.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { SHORT_SHA, type Commit } from '../../repo/git/commits.js'
import { diffOfCommit, type FileDiff } from '../../repo/git/diff.js'
import type { WorkTree } from '../../repo/git/work-tree.js'
import { sumOf } from '../../util/collections.js'
import { clipLine } from '../../util/text.js'
import { maskedPatch, withheld } from './patch.js'
import { leadingLines, MOST_CHARACTERS, type ReadData, type ReadLevel } from './reading.js'

const CONTEXT_LINES = 3

export async function readCommitAt(
  workTree: WorkTree,
  snapshot: Snapshot,
  commit: Commit,
  level: ReadLevel,
): Promise<Pick<ReadData, 'form' | 'text' | 'truncated'>> {
  const { listing } = snapshot
  const heading = `${commit.sha.slice(0, SHORT_SHA)} ${commit.date} ${commit.author}`
  const message = commit.message.split('\n')
  if (level === 0)
    return { form: 'summary', text: clipLine(`${heading}: ${message[0]!}`, MOST_CHARACTERS[0]), truncated: false }

  const diffs = await diffOfCommit(workTree, commit, CONTEXT_LINES)
  const room = MOST_CHARACTERS[level] - 40
  const shownMessage = leadingLines(message, room / 2)
  const shownDiffs = level === 1 ? diffs : leadingDiffs(diffs, listing, room)
  const body =
    level === 1 ? diffs.map((diff) => statOf(diff, listing)) : await maskedPatch(workTree, snapshot, shownDiffs)
  const lines = [
    heading,
    '',
    ...shownMessage,
    ...(shownMessage.length < message.length ? ['…'] : []),
    '',
    ...(diffs.length > 0 ? body : ['No file under the root changed.']),
  ]
  const kept = leadingLines(lines, room)
  const cut = kept.length < lines.length || shownDiffs.length < diffs.length
  const text = [...kept, ...(cut ? [`… cut; files in all: ${diffs.length}`] : [])].join('\n')
  return { form: level === 1 ? 'stat' : 'diff', text, truncated: cut || shownMessage.length < message.length }
}

function statOf(diff: FileDiff, listing: Listing): string {
  const signs = diff.hunks.map((hunk) => hunk.signs).join('')
  const counts = withheld(listing, diff) ?? `+${signs.split('+').length - 1} -${signs.split('-').length - 1}`
  const change = { added: ', added', deleted: ', deleted', modified: '', renamed: `, was ${diff.oldPath}` }[diff.change]
  return `${diff.path} (${counts}${change}${diff.newMode ? `, new mode ${diff.newMode}` : ''})`
}

/** Every line costs at least two characters, so files past this point need not be loaded. */
function leadingDiffs(diffs: FileDiff[], listing: Listing, characters: number): FileDiff[] {
  let used = 0
  return diffs.filter((diff) => {
    const fits = used <= characters
    used += 2 * (diff.path.length + (withheld(listing, diff) ? 0 : sumOf(diff.hunks, ({ signs }) => signs.length)))
    return fits
  })
}
