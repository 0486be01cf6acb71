import type { KnowledgeHit } from '../../features/knowledge/recall/data.js'
import { groupedBy } from '../../util/collections.js'
import { oneLine, section, type Style } from './style.js'

const HEADINGS: Record<KnowledgeHit['source'], string> = {
  note: 'notes',
  inbox: 'in the inbox, not reviewed',
  doc: 'docs',
  commit: 'commits',
  adapter: 'adapters',
}

export function hitLine(
  { ref, title, summary }: Pick<KnowledgeHit, 'ref' | 'title' | 'summary'>,
  { colors }: Style,
): string {
  return [colors.cyan(oneLine(ref)), oneLine(title), ...(summary ? [colors.dim(`— ${oneLine(summary)}`)] : [])].join(
    ' ',
  )
}

export function hitSections(hits: readonly KnowledgeHit[], style: Style): string[] {
  const groups = groupedBy(hits, ({ source, adapter }) => oneLine(adapter ?? HEADINGS[source]))
  return [...groups].flatMap(([heading, own]) =>
    section(
      heading,
      own.map((hit) => hitLine(hit, style)),
      style,
    ),
  )
}
