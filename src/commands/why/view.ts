import { labelOf } from '../../knowledge/notes/note.js'
import type { WhyCommit, WhyData } from '../../knowledge/why/data.js'
import type { Discovery } from '../../receipt/receipt.js'
import { hitLine, hitSections } from '../knowledge-view.js'
import { counted, oneLine, section, type Style } from '../style.js'

export function view({ status, data, confidence, next }: Discovery<WhyData>, style: Style): string {
  const { about, notes, commits, hits, ignoredCommits, omitted } = data
  const noteLines = (reasons: readonly string[]): string[] =>
    notes
      .filter(({ reason }) => reasons.includes(reason))
      .map((note) => hitLine({ ...note, title: `${note.title} (${labelOf(note)})` }, style))
  const remarks = [
    status === 'empty' ? 'No note or commit explains that' : `confidence ${confidence}`,
    ...(omitted > 0 ? [`${omitted} more not shown`] : []),
    ...(ignoredCommits ? [`${counted(ignoredCommits, 'commit')} skipped for .git-blame-ignore-revs`] : []),
  ]
  return [
    ...placesOf(data, style),
    ...section(about === 'topic' ? 'notes' : 'governed by', noteLines(['governs', 'matches']), style),
    ...section('mentioned in', noteLines(['mentions']), style),
    ...section(
      'commits',
      commits.flatMap((commit) => commitLines(commit, style)),
      style,
    ),
    ...(about === 'topic'
      ? hitSections(hits, style)
      : section(
          'written elsewhere, and moved here',
          hits.map((hit) => hitLine(hit, style)),
          style,
        )),
    style.colors.dim(remarks.join('; ')),
    ...style.next(next),
  ].join('\n')
}

function placesOf({ path, ranges }: WhyData, style: Style): string[] {
  if (path === undefined) return []
  return ranges?.map(({ start, end }) => style.place(path, start, end)) ?? [style.place(path)]
}

function commitLines({ ref, date, author, subject, body, lines, first }: WhyCommit, { colors }: Style): string[] {
  const facts = [
    oneLine(author),
    ...(lines ? [`wrote ${counted(lines, 'line')}`] : []),
    ...(first ? ['the first'] : []),
  ]
  return [
    `${colors.cyan(ref)} ${date} ${oneLine(subject)} ${colors.dim(`[${facts.join(', ')}]`)}`,
    ...(body ? [`    ${oneLine(body)}`] : []),
  ]
}
