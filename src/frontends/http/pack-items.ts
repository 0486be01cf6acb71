import type { AnswerSources } from '../../features/context/answer.js'
import type { ContextData } from '../../features/context/data.js'
import type { Item, PackCandidate, Window } from '../../features/context/packing/items.js'
import { labelOf } from '../../features/knowledge/notes/note.js'
import { fenceLanguageOf } from '../../languages/lookup.js'
import type { LineRange } from '../../util/lines.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import type { PackItem } from './shapes.js'

/** Each file in the order of the ranking, followed by its symbols; then the notes that govern the files. */
export function packItemsOf(
  { items, notes = [] }: ContextData,
  sources: AnswerSources,
  mostSymbols: number,
): PackItem[] {
  const files = items
    .filter(({ deleted }) => !deleted)
    .map((item) => {
      const packCandidate = sources.packCandidates.find(({ file }) => file.path === item.path)!
      return { item, packCandidate, symbols: symbolsOf(item, packCandidate) }
    })
  // The packer bounds windows, but not the entries of outlines.
  const best = files.flatMap(({ symbols }) => symbols).sort((a, b) => b.worth - a.worth)
  const shown = new Set(best.slice(0, mostSymbols))
  let score = 1
  const packed = files.flatMap(({ item, packCandidate, symbols }) => {
    // Rules and focus may put a file before a likelier one, and a program that sorts by score must get our order.
    score = Math.min(score, Number(packCandidate.weight.toFixed(3)))
    const own = symbols.filter((symbol) => shown.has(symbol))
    return itemsOfFile(item, packCandidate, own, { lang: fenceLanguageOf(item.path), score })
  })
  for (const { ref } of notes) {
    const note = sources.notes.find((known) => known.ref === ref)!
    if (items.some(({ path }) => path === note.path)) continue
    packed.push({
      kind: 'guideline',
      title: `${labelOf(note)}: ${note.title}`,
      summary: clipLine(note.summary, LONGEST_LISTED_LINE),
      ref: refOf(note.path, { start: 1, end: sources.reader.lines(note.path)?.length ?? 0 }),
      extra: { lang: fenceLanguageOf(note.path), score: 0 },
    })
  }
  return packed
}

/** The one line that stands for a file is its summary, and no symbol. */
function symbolsOf(
  { windows, outline }: Item,
  { file, weight, excerpts }: PackCandidate,
): (Window & { worth: number })[] {
  const isOneLine = windows.length === 1 && windows[0]!.start === windows[0]!.end
  const symbols =
    outline?.map((entry) => ({ ...entry, text: listedLine(file.lines[entry.start - 1]) })) ?? (isOneLine ? [] : windows)
  return symbols.map((symbol) => ({
    ...symbol,
    worth: weight * (excerpts.find(({ start }) => start === symbol.start)?.value ?? 0),
  }))
}

function itemsOfFile(
  { path, windows }: Item,
  { file, excerpts }: PackCandidate,
  all: Window[],
  extra: PackItem['extra'],
): PackItem[] {
  const symbols = all.filter(
    ({ start, end }, at) => file.lines.length > 1 && all.findIndex((it) => it.start === start && it.end === end) === at,
  )
  // Refs are distinct, so where a symbol is the whole file, the file's own names its first line.
  const isAllShown = symbols.some(({ start, end }) => start === 1 && end === file.lines.length)
  const telling = symbols.length === 0 ? windows[0]?.text : file.lines[(excerpts[0]?.anchor ?? 1) - 1]
  const range = { start: 1, end: isAllShown ? 1 : file.lines.length }
  return [
    { kind: 'file', title: path, summary: listedLine(telling), ref: refOf(path, range), extra },
    ...symbols
      .filter(({ end }) => !isAllShown || end > 1)
      .map(({ symbol, text, start, end }): PackItem => ({
        kind: 'symbol',
        title: symbol ?? `${path}:${start}-${end}`,
        summary: text,
        ref: refOf(path, { start, end }),
        extra,
      })),
  ]
}

function listedLine(line = ''): string {
  return clipLine(line.trim(), LONGEST_LISTED_LINE)
}

/** An empty file has no lines to name. */
function refOf(path: string, { start, end }: LineRange): string {
  return `ref://file/${path.replace(/[%#]/g, encodeURIComponent)}${end === 0 ? '' : `#L${start}-L${end}`}`
}
