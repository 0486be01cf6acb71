/** Where front matter stands, in 0-based rows. */
export interface FrontMatterRows {
  /** `---` opens YAML, and `+++` TOML. */
  fence: '---' | '+++'
  opening: number
  /** The row of the closing fence, or -1 where there is none. */
  closing: number
}

/** Finds the front matter at the start of a file. Blank lines may stand before it. */
export function findFrontMatter(lines: readonly string[]): FrontMatterRows | undefined {
  const opening = lines.findIndex((line) => line.trim() !== '')
  const fence = lines[opening]?.trim()
  if (fence !== '---' && fence !== '+++') return undefined
  const closers = fence === '---' ? [fence, '...'] : [fence]
  return { fence, opening, closing: lines.findIndex((line, row) => row > opening && closers.includes(line.trimEnd())) }
}

/** 0 where there is none, or it is never closed. */
export function rowAfterFrontMatter(lines: readonly string[]): number {
  return (findFrontMatter(lines)?.closing ?? -1) + 1
}

export function withoutFrontMatter(text: string): string {
  const lines = text.split('\n')
  return lines.slice(rowAfterFrontMatter(lines)).join('\n')
}
