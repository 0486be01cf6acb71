import { leadingMarkdown, underSection } from '../../../languages/markdown/text.js'
import type { Budget } from '../../../output/budget.js'
import { clipLine } from '../../../util/text.js'
import type { Catalogue } from '../notes/catalogue.js'
import { noteLineOf, type Note } from '../notes/note.js'
import type { RecalledNote } from './data.js'

/** Of the budget, for listing notes with a sentence each before any is shown whole. */
const SHARE_FOR_LISTING = 1 / 3

/** A paragraph is often one line. */
const LONGEST_LINE = 4000

/** Lists some notes, shows as many whole as fit, and gives what is left to the next one. */
export function packNotes<Result>(
  catalogue: Catalogue,
  notes: readonly Note[],
  budget: Budget<Result>,
  resultOf: (packed: RecalledNote[]) => Result,
): Result {
  const bodies = new Map<Note, string[]>()
  const bodyOf = (note: Note): string[] =>
    bodies.get(note) ?? bodies.set(note, underSection(catalogue.bodyOf(note))).get(note)!
  const shown = (note: Note, lineCount: number): RecalledNote => {
    const lines = lineCount > 0 ? bodyOf(note) : []
    const { kept, omitted } = leadingMarkdown(lines, lineCount)
    const isClipped = kept.some((line) => line.length > LONGEST_LINE)
    const { path, date, confidence, summary } = note
    const text = kept.length > 0 ? kept.map((line) => clipLine(line, LONGEST_LINE)).join('\n') : summary
    const truncated = lineCount > 0 ? omitted > 0 || isClipped : bodyOf(note).join(' ') !== summary
    return {
      ...noteLineOf(note),
      path,
      ...(date && { date }),
      confidence,
      text,
      ...(truncated && { truncated }),
    }
  }
  // No note gets more than half of the budget while others wait.
  const half = budget.narrowed((budget.tokens + budget.measure(resultOf([]))) / 2)
  const fairLines = new Map<Note, number>(notes.length === 1 ? [[notes[0]!, bodyOf(notes[0]!).length]] : [])
  const fairLinesOf = (note: Note): number => {
    if (!fairLines.has(note))
      fairLines.set(
        note,
        Math.max(
          half.mostFitting(bodyOf(note).length, (count) => resultOf([shown(note, count)])),
          1,
        ),
      )
    return fairLines.get(note)!
  }
  const resultWith = (listed: number, whole: number, partLines = 0): Result =>
    resultOf(
      notes
        .slice(0, Math.max(listed, whole + Number(partLines > 0)))
        .map((note, at) => shown(note, at < whole ? fairLinesOf(note) : at === whole ? partLines : 0)),
    )
  const listing = (within: Budget<Result>): number => within.mostFitting(notes.length, (count) => resultWith(count, 0))
  const listed = listing(budget.narrowed(budget.tokens * SHARE_FOR_LISTING)) || Math.min(listing(budget), 1)
  const whole = budget.mostFitting(notes.length, (count) => resultWith(listed, count))
  const next = notes[whole]
  const partLines = next ? budget.mostFitting(bodyOf(next).length, (count) => resultWith(listed, whole, count)) : 0
  return resultWith(listed, whole, partLines)
}
