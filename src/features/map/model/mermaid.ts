import { shortened } from '../../../util/text.js'

export interface Box {
  id: string
  /** The lines of its label. */
  label: string[]
}

/** Mermaid's own limits are 500 edges and 50,000 characters. */
export const MOST_EDGES = 400
const LONGEST_LINE = 80

/** Ids are generated and labels escaped, so no name is ever read as Mermaid, HTML or Markdown. */
export function flowchart(boxes: readonly Box[], edges: readonly (readonly [string, string])[]): string {
  const ids = new Map(boxes.map(({ id }, at) => [id, `n${at + 1}`]))
  return [
    'flowchart LR',
    ...boxes.map(({ id, label }) => `  ${ids.get(id)!}["${label.filter(Boolean).map(escaped).join('<br/>')}"]`),
    ...edges.map(([from, to]) => `  ${ids.get(from)!} --> ${ids.get(to)!}`),
  ].join('\n')
}

/** Only characters that are known to be harmless stay. Mermaid also takes `direction LR` as a statement anywhere. */
function escaped(line: string): string {
  const text = shortened(line.replace(/[\s\p{Cc}]+/gu, ' '), LONGEST_LINE)
  return text.replace(
    /[^\p{L}\p{N} @/.,'()+?…_:-]|:(?! )|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=direction) |^ /gu,
    (character) => `#${character.codePointAt(0)!};`,
  )
}
