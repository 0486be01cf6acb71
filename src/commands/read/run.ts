import { readCommitAt } from '../../features/read/read-commit.js'
import { readFile } from '../../features/read/read-file.js'
import type { ReadData } from '../../features/read/reading.js'
import { isCommitRef, writeFileRef } from '../../features/read/ref.js'
import { refIn, resolveCommit, resolveFile } from '../../features/read/resolve.js'
import { fenceLanguageOf } from '../../languages/lookup.js'
import type { Outcome } from '../../output/receipt.js'
import { mergesPullRequest, shallowWarning, SHORT_SHA } from '../../repo/git/commits.js'
import type { Call } from '../shared/command.js'
import { fenced, oneLine, plain, type Style } from '../shared/style.js'
import type { ReadInput } from './command.js'

type Result = Outcome<ReadData>

export async function run(
  { repository, tree, spell, longestPage }: Call<Result>,
  { ref: written, level }: ReadInput,
): Promise<Result> {
  const ref = refIn(repository, written)
  if (ref.kind !== 'file' && !isCommitRef(ref)) {
    const { data, warnings } = await (
      await import('../../features/knowledge/read.js')
    ).readKnowledge(repository, ref, level)
    const more = data.truncated && level < 2 ? { more: spell('read', written, '--level', '2') } : {}
    return { status: 'ok', data: { ...data, ...more }, warnings }
  }
  const snapshot = await tree.snapshot()
  if (ref.kind === 'file') {
    const { file, ranges } = await resolveFile(repository, snapshot, ref, async () => (await tree.indexed()).symbols())
    const { rest, ...reading } = await readFile(file, ranges, level, longestPage)
    const missing = writeFileRef({
      path: file.path,
      range: rest ?? ref.range,
      name: file.named(ref.name ?? '').length > 0 ? ref.name : (ranges[0]?.symbol ?? ref.name),
    })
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

export function view({ data }: Outcome<ReadData>, style: Style): string {
  return [body(data, style), ...style.next(data.more ? [data.more] : [])].join('\n')
}

function body({ form, path = '', ranges = [], text }: ReadData, style: Style): string {
  if (form === 'diff') return style.terminal ? colouredDiff(text, style) : fenced(text, 'diff')
  if (form === 'outline')
    return `${style.place(path)} ${style.colors.dim('(an outline; add :start-end or #name to read a part)')}\n${plain(text)}`
  if (form === 'text' && path) return `${style.place(path)}\n${plain(text)}`
  if (form !== 'source') return plain(text)
  const lines = text.split('\n')
  const parts = ranges.map(({ start, end, symbol }) => {
    const heading = style.place(path, start, end) + (symbol ? `  ${style.colors.bold(oneLine(symbol))}` : '')
    return `${heading}\n${style.source(lines.splice(0, end - start + 1).join('\n'), start, fenceLanguageOf(path))}`
  })
  return parts.join('\n') || `${style.place(path)} is empty.`
}

function colouredDiff(text: string, { colors }: Style): string {
  const paints: Partial<Record<string, (line: string) => string>> = {
    '+': colors.green,
    '-': colors.red,
    '@': colors.cyan,
  }
  const lines = plain(text).split('\n')
  const firstFile = lines.findIndex((line) => line.startsWith('--- '))
  return lines
    .map((line, at) => (firstFile >= 0 && at >= firstFile ? (paints[line.charAt(0)]?.(line) ?? line) : line))
    .join('\n')
}
