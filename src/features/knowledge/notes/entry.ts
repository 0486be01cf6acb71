import { createHash } from 'node:crypto'
import { fencesOf } from '../../../languages/markdown/scanner.js'
import { sentenceOf } from '../../../languages/markdown/summary.js'
import { visibleLines } from '../../../languages/markdown/text.js'
import { maskText } from '../../../repo/redaction/mask.js'
import { shortened } from '../../../util/text.js'
import { commaSeparated } from './globs.js'
import { usualConfidence, type NoteEntry } from './note.js'
import type { FrontMatter } from './schema.js'

const LONGEST_TITLE = 200
const MOST_MENTIONS = 40
const FILE_NAME = /(?<![\w@./:-])[\w@.-]{1,80}(?:\/[\w@.-]{1,80}){0,20}/g

/** All that is kept of a file. `lines` are masked already; `outcome` is the part to sum up, if not the body. */
export function entryOf(
  fields: FrontMatter,
  lines: readonly string[],
  bodyRow: number,
  outcome: string[] = [],
): NoteEntry {
  const shown = (text: string): string => maskText(text).replace(/\s+/g, ' ').trim().toWellFormed()
  const listOf = (value: string | string[] = []): string[] =>
    (Array.isArray(value) ? value : commaSeparated(value)).map(shown)
  const { kind, status = 'active', date } = fields
  const title = shortened(shown(fields.title), LONGEST_TITLE)
  const body = lines.slice(bodyRow)
  const names = (body.join('\n').match(FILE_NAME) ?? []).map((name) => name.replace(/^(?:\.{1,2}\/)+|(?<!\.)\.+$/g, ''))
  return {
    id: shown(fields.id),
    kind,
    title,
    status,
    ...(date && { date }),
    tags: commaSeparated(listOf(fields.tags)),
    paths: listOf(fields.paths),
    confidence: fields.confidence ?? usualConfidence(status),
    supersedes: [...new Set(listOf(fields.supersedes))],
    summary: summaryOf(outcome) || summaryOf(body),
    mentions: [...new Set(names.filter((name) => /\w\/\w|\w\w\.[a-z]\w{0,9}$/.test(name)))].slice(0, MOST_MENTIONS),
    bodyRow,
    digest: createHash('sha256')
      .update([title, ...body].join('\n'))
      .digest('base64url')
      .slice(0, 16),
  }
}

/** The first sentence of prose, or of the first item of a list. */
function summaryOf(lines: readonly string[]): string {
  const visible = visibleLines(lines.slice(0, 200))
  const fences = fencesOf(visible)
  const prose = visible.map((line, row) =>
    fences[row] || fences[row - 1] || /^\s*(?:#|\||[-=]{3})/.test(line) ? '' : line,
  )
  const paragraphs = prose
    .join('\n')
    .split(/\n\s*\n/)
    .filter((paragraph) => /\p{L}/u.test(paragraph))
  // A lead-in says little without the list that follows it.
  const opening = paragraphs.slice(0, /(?::|because)$/.test(paragraphs[0]?.trimEnd() ?? '') ? 2 : 1).join('\n')
  return sentenceOf(
    opening
      .replace(/([^\s:.])?\n *(?:[-*+]|\d+\.) /g, (_, last?: string) => (last ? `${last}; ` : ' '))
      .replace('because;', 'because')
      .replace(/^\s*(?:[-*+]|\d+\.) /, ''),
  )
}
