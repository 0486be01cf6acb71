import { fencesOf, findHeadings } from '../../../languages/markdown/scanner.js'
import { visibleLines } from '../../../languages/markdown/text.js'
import { stringOf, stringsOf, type Table } from '../../../util/loose-values.js'
import { recordNameOf } from './locations.js'
import type { FrontMatter } from './schema.js'
import { dateIn, statusIn } from './status.js'

export interface Adr {
  fields: FrontMatter
  bodyRow: number
  /** The section that says what was decided, if there is one. */
  outcome: string[]
}

const SUPERSEDES = /^(?:[-*+] +)?[*_]{0,2}super[sc]edes\b[*_: ]*(.+)/i
const NUMBERING = /^(?:ADR[- ]?\d{1,5}\s*[.:–—-]?|\d{1,5}(?:[.:]|\s[–—-])|0\d{2,4})\s+/i

/** Reads the forms of adr-tools, MADR and log4brains. Nothing is required of the file. `lines` has no front matter. */
export function readAdr(path: string, lines: readonly string[], stated: Table): Adr {
  const headings = findHeadings(lines)
  const sectionAt = (at: number): string[] =>
    at < 0 ? [] : visibleLines(lines.slice(headings[at]!.row + 1, headings[at + 1]?.row))
  const named = (name: RegExp): number => headings.findIndex((heading) => name.test(heading.name))
  const heading = headings[0]?.level === 1 ? headings[0] : undefined
  const top = lines.slice(0, headings[heading ? 1 : 0]?.row)
  const header = fieldsIn(visibleLines([...top, ...sectionAt(named(/^\W*meta(?:data)?\W*$/i))]))
  const fieldOf = (key: string): string | undefined => stringOf(stated[key]) ?? header.get(key)
  const statusAt = named(/^\W*(?:\d\. )?status\b[*_]*(?::|$)/i)
  const inHeading = headings[statusAt]?.name.split(':')[1] ?? ''
  const name = recordNameOf(path)
  const listOf = (key: string): string[] => stringsOf([stated[key]].flat())
  const confidence = Number(stringOf(stated.confidence))
  const fences = fencesOf(lines)
  // The body starts with the first line that says more than the fields above do.
  const statusEnd = statusAt === (heading ? 1 : 0) ? (headings[statusAt + 1]?.row ?? lines.length) : top.length
  const prose = top.findIndex((line, row) => row > (heading?.row ?? -1) && /\w/.test(line) && !isFieldLine(top, row))
  return {
    fields: {
      id: stringOf(stated.id) ?? name,
      kind: 'decision',
      title: (heading?.name ?? stringOf(stated.title) ?? titleOfName(name)).replace(NUMBERING, ''),
      status: statusIn([
        fieldOf('status') ?? '',
        inHeading,
        ...sectionAt(statusAt),
        ...top.filter((line) => /^\P{L}*super[sc]eded by/iu.test(line)),
      ]),
      date: dateIn(fieldOf('date')) ?? dateIn(sectionAt(named(/^date$/i))[0]) ?? dateIn(name),
      tags: listOf('tags').concat(stated.tags ? [] : (fieldOf('tags') ?? [])),
      paths: listOf('paths'),
      confidence: confidence >= 0 && confidence <= 1 ? confidence : undefined,
      supersedes: [...listOf('supersedes'), ...lines.flatMap((line, row) => (fences[row] ? [] : supersededIn(line)))],
    },
    bodyRow: prose >= 0 ? prose : statusEnd,
    outcome: sectionAt(named(/^\W*(?:\d\. )?(?:decisions?|decision outcome|outcome)\W*$/i)),
  }
}

/** Only a line that is nothing but links or numbers: `Supersedes the retry rule of ADR 4` leaves the rest of it in force. */
function supersededIn(line: string): string[] {
  const rest = SUPERSEDES.exec(line.slice(0, 2000))?.[1] ?? ''
  const references = /\[[^\]]{0,500}\]\(([^)#\s]{1,500})(?:[#\s][^)]{0,500})?\)|(ADR[- ]?\d+)/gi
  if (!/^(?:[\s,.;]|and)*$/.test(rest.replace(references, ''))) return []
  return [...rest.matchAll(references)].map(([, link, number]) => link ?? number!)
}

function titleOfName(name: string): string {
  const words = name.replace(/^(?:adr[-_]?)?[\d_-]+(?=\D)/i, '').replace(/[-_]+/g, ' ')
  return words.charAt(0).toUpperCase() + words.slice(1)
}

const NAMES =
  /^(?:status|date|deciders?|decision makers|tags|authors?|consulted|informed|super[sc]eded by|super[sc]edes)$/

/** `Date: x`, `* Status: x`, `**Status:** x`, or the name alone. */
const FIELD = /^\P{L}{0,12}([A-Za-z][A-Za-z ]{1,20}?)[*_ ]{0,20}(?::[*_ ]*([^*_ ].*)?)?$/u

function fieldIn(cell: string): { name: string; value: string } | undefined {
  const [, name = '', value = ''] = FIELD.exec(cell.trim()) ?? []
  return NAMES.test(name.toLowerCase()) ? { name: name.toLowerCase(), value } : undefined
}

function cellsOf(line = ''): string[] {
  return line
    .replace(/<!--.{0,1000}?-->/g, '')
    .replace(/^\s*\|/, '')
    .split('|', 20)
}

/** The fields at the top of a record, by their names in lower case: on lines, in a list, or in a table either way round. */
function fieldsIn(lines: readonly string[]): Map<string, string> {
  const fields = new Map<string, string>()
  const texts = lines
    .slice(0, 60)
    .map((line) => line.slice(0, 1000))
    .filter((line) => /[\p{L}\d]/u.test(line))
  texts.forEach((line, row) => {
    const cells = cellsOf(line)
    const named = cells.map(fieldIn)
    const isHeader = cells.length === 1 || named.filter(Boolean).length > 1
    named.forEach((field, column) => {
      const beside = isHeader ? cellsOf(texts[row + 1])[column] : cells[column + 1]
      const value = field?.value || (beside && !fieldIn(beside) ? beside.trim() : '')
      if (field && value && !fields.has(field.name)) fields.set(field.name, value)
    })
  })
  return fields
}

/** A table holds fields if one of its first rows names one; any other table is a part of the text. */
function isFieldLine(lines: readonly string[], row: number): boolean {
  const namedIn = (line: string): boolean[] => cellsOf(line.slice(0, 1000)).map((cell) => fieldIn(cell) !== undefined)
  if (!lines[row]!.startsWith('|')) return namedIn(lines[row]!)[0]!
  const start = lines.slice(0, row).findLastIndex((line) => !line.startsWith('|')) + 1
  return lines.slice(start, start + 4).some((line) => line.startsWith('|') && namedIn(line).includes(true))
}
