import type { ContextData } from '../../context/data.js'
import { labelOf } from '../../knowledge/notes/note.js'
import type { Item, Window } from '../../packing/items.js'
import { fenceLanguageOf } from '../../packing/source-file.js'
import type { Discovery } from '../../receipt/receipt.js'
import type { Reason } from '../../retrieval/reasons.js'
import { counted, fenced, oneLine, type Style } from '../style.js'
import { unsearchedRemarks } from '../unsearched-view.js'

const IN_WORDS: Record<Reason, string> = {
  exact_match: 'exact text',
  term_match: 'terms',
  definition: 'definition',
  path_match: 'path',
  mentioned: 'mentioned',
  stack_frame: 'stack trace',
  import_neighbor: 'imports',
  history: 'history',
  changed_file: 'changed',
  test_file: 'test',
  config_file: 'config',
  landmark: 'landmark',
  focus: 'focus',
}

export function view({ status, data, confidence, next }: Discovery<ContextData>, style: Style): string {
  const notes = [
    status === 'empty' ? 'Nothing here is about that' : `confidence ${confidence}`,
    ...(data.calibrated ? ['calibrated'] : []),
    ...(data.unknownWords ? [`no file has ${data.unknownWords.map((word) => `"${word}"`).join(', ')}`] : []),
    ...(data.omitted > 0 ? [`${counted(data.omitted, 'more file')} not shown`] : []),
    ...(data.omittedNotes ? [`${counted(data.omittedNotes, 'more note')} on these files`] : []),
    ...(status === 'empty' ? unsearchedRemarks(data) : []),
  ]
  const blocks = data.items.map((item) => itemLines(item, style).join('\n'))
  const spaced = blocks.map((block, at) =>
    isOneLiner(data.items[at]) && isOneLiner(data.items[at + 1]) ? block : `${block}\n`,
  )
  const diagram = data.mermaid === undefined ? [] : [`${fenced(data.mermaid, 'mermaid')}\n`]
  const governing = (data.notes ?? []).map(
    (note) =>
      `${style.colors.yellow(`${labelOf(note)}:`)} ${oneLine(note.title)} ${style.colors.dim(`[${oneLine(note.ref)}]`)}`,
  )
  return [...spaced, ...diagram, ...governing, style.colors.dim(notes.join('; ')), ...style.next(next)].join('\n')
}

function isOneLiner(item: Item | undefined): boolean {
  return (
    item !== undefined &&
    !item.outline &&
    item.windows.length < 2 &&
    item.windows.every(({ start, end }) => start === end)
  )
}

function itemLines({ path, reasons, windows, outline = [], deleted }: Item, style: Style): string[] {
  const { bold, dim, green } = style.colors
  const why = dim(`  [${[...(deleted ? ['deleted'] : []), ...reasons.map((reason) => IN_WORDS[reason])].join(', ')}]`)
  const heading = ({ start, end, symbol }: Window): string =>
    style.place(path, start, end) + (symbol ? `  ${bold(oneLine(symbol))}` : '')
  const body = ({ start, end, text }: Window): string =>
    start === end ? `    ${oneLine(text.trim())}` : style.source(text, start, fenceLanguageOf(path))
  const entries = outline.map(({ start, end, symbol }) => `    ${green(`${start}-${end}`)} ${oneLine(symbol)}`)
  if (windows.length === 0) return [style.place(path) + why]
  if (entries.length > 0) return [heading(windows[0]!) + why, ...entries]
  return windows.flatMap((window, at) => [heading(window) + (at === 0 ? why : ''), body(window)])
}
