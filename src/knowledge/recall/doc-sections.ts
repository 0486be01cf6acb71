import { SourceFile } from '../../packing/source-file.js'
import { writeFileRef } from '../../read/ref.js'
import { baseNameOf } from '../../repo/folders.js'
import type { Catalogue } from '../notes/catalogue.js'
import type { Match, Relevance } from './relevance.js'

export interface DocSection extends Omit<Match, 'row'> {
  ref: string
  title: string
  /** Its most telling line. */
  summary: string
}

const LEGAL = /^(?:licen[cs]e|copying|notice|authors|[al]?gpl)\b/i
const MOST_READ = 8
const MOST_OF_ONE_FILE = 2

/** The best sections of the docs. Notes are no docs: an inactive one must not come back this way. */
export function docSections({ snapshot, notes }: Catalogue, relevance: Relevance): DocSection[] {
  const taken = new Set(notes.map(({ path }) => path))
  return relevance
    .leadingDocs(MOST_READ, (path) => !taken.has(path) && !LEGAL.test(baseNameOf(path)))
    .flatMap((path) => sectionsOf(path, snapshot.reader.lines(path) ?? [], relevance))
    .sort((a, b) => b.score - a.score)
}

function sectionsOf(path: string, text: readonly string[], relevance: Relevance): DocSection[] {
  // Where plain text has headings, they are underlined as in reStructuredText.
  const file = new SourceFile(path.replace(/\.txt$/, '.rst'), text)
  const best = new Map<string, DocSection>()
  for (const chunk of file.chunks) {
    // Short sections share a chunk, which is then named after the last.
    const heading = file.enclosing(chunk.end) ?? file.enclosing(chunk.start)
    const from = heading && heading.line >= chunk.start ? heading.line + 1 : chunk.start
    const lines = file.lines
      .slice(chunk.start - 1, chunk.end)
      .map((line, at) => (chunk.start + at === from - 1 ? '' : line))
    const { score, coverage, row } = relevance.of(heading?.name ?? '', lines)
    const owner = file.enclosing(chunk.start + row) ?? heading
    const ref = writeFileRef({ path, range: owner ?? chunk })
    if (score <= (best.get(ref)?.score ?? 0)) continue
    const summary = /\p{L}/u.test(lines[row]!) ? lines[row]! : (lines.find((line) => /\p{L}/u.test(line)) ?? '')
    best.set(ref, { score, coverage, ref, title: owner?.name ?? baseNameOf(path), summary: summary.trim() })
  }
  return [...best.values()].sort((a, b) => b.score - a.score).slice(0, MOST_OF_ONE_FILE)
}
