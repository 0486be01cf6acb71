import { readCommitAt } from '../../read/read-commit.js'
import { readFile } from '../../read/read-file.js'
import type { ReadData } from '../../read/reading.js'
import { isCommitRef, writeFileRef } from '../../read/ref.js'
import { refIn, resolveCommit, resolveFile } from '../../read/resolve.js'
import { mergesPullRequest, shallowWarning, SHORT_SHA } from '../../repo/commits.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Call } from '../command.js'
import type { ReadInput } from './command.js'

export { view } from './view.js'

type Result = Outcome<ReadData>

export async function run(
  { repository, spell, longestPage }: Call<Result>,
  { ref: written, level }: ReadInput,
): Promise<Result> {
  const ref = refIn(repository, written)
  if (ref.kind !== 'file' && !isCommitRef(ref)) {
    const { data, warnings } = await (await import('../../knowledge/read.js')).readKnowledge(repository, ref, level)
    const more = data.truncated && level < 2 ? { more: spell('read', written, '--level', '2') } : {}
    return { status: 'ok', data: { ...data, ...more }, warnings }
  }
  const snapshot = await repository.look().snapshot
  if (ref.kind === 'file') {
    const { file, ranges } = await resolveFile(repository, snapshot, ref)
    const { rest, ...reading } = await readFile(file, ranges, level, longestPage)
    const missing = writeFileRef({ path: file.path, range: rest ?? ref.range, name: ref.name })
    const more = rest || (reading.truncated && level < 2) ? { more: spell('read', missing, '--level', '2') } : {}
    return { status: 'ok', data: { kind: 'file', path: file.path, ...reading, ...more } }
  }
  const commit = await resolveCommit(repository, ref, written)
  const reading = await readCommitAt(repository.workTree!, snapshot, commit, level)
  const more = level === 1 ? { more: spell('read', `git:${commit.sha.slice(0, SHORT_SHA)}`, '--level', '2') } : {}
  const warnings = level > 0 ? shallowWarning(repository.workTree!, commit) : []
  if (ref.kind === 'pull_request' && !mergesPullRequest(commit.message.split('\n')[0]!, ref.number))
    warnings.push(`No subject says that it merges #${ref.number}. This is the oldest commit that mentions it.`)
  return { status: 'ok', data: { kind: 'commit', sha: commit.sha, ...reading, ...more }, warnings }
}
