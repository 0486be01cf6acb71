import type { RecallData, RecalledNote } from '../../knowledge/recall/data.js'
import type { Discovery } from '../../receipt/receipt.js'
import type { Viewing } from '../command.js'
import { hitSections } from '../knowledge-view.js'
import { oneLine, plain, type Style } from '../style.js'
import type { RecallInput } from './command.js'

export function view(
  { status, data, next }: Discovery<RecallData>,
  style: Style,
  { input }: Viewing<RecallInput>,
): string {
  const { scope, rankedBy, notes, hits, omitted } = data
  const standsIn = input.level === 1 && notes.length === 0 && hits.length > 0
  const remarks = [
    ...(status === 'empty' ? [scope === 'relevant' ? 'Nothing is written about that' : 'There is no active note'] : []),
    ...(standsIn ? ['No note of the tree is about that'] : []),
    ...(rankedBy ? [rankedBy === 'words' ? 'ranked by words' : 'ranked by words and meaning'] : []),
    ...(omitted > 0 ? [`${omitted} more not shown`] : []),
  ]
  const footer = [
    ...hitSections(hits, style),
    ...(remarks.length > 0 ? [style.colors.dim(remarks.join('; '))] : []),
    ...style.next(next),
  ]
  return [...notes.map((note) => noteView(note, style)), footer.join('\n')].filter(Boolean).join('\n\n')
}

function noteView(
  { title, kind, status, confidence, date, ref, text, truncated }: RecalledNote,
  { colors }: Style,
): string {
  const facts = [
    kind,
    `confidence ${confidence}`,
    ...(status === 'active' ? [] : [status]),
    ...(date ? [date] : []),
    ref,
  ]
  return [
    colors.bold(`## ${oneLine(title)}`),
    colors.dim(oneLine(`${facts.join(', ')}${truncated ? ' (cut short)' : ''}`)),
    ...(text ? ['', plain(text)] : []),
  ].join('\n')
}
