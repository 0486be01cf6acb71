import { Field } from '../indexing/fields.js'
import type { Role } from '../indexing/roles.js'
import { WORD } from '../indexing/terms.js'
import type { Indexed } from '../indexing/with-index.js'
import { SourceFile } from '../packing/source-file.js'
import { byText } from '../repo/folders.js'
import { sumOf } from '../repo/sum.js'
import { findInFiles } from './finder.js'
import { hitOf, type FoundHit } from './hit.js'
import type { Pattern } from './pattern.js'

export interface Hits {
  /** Best first. Only the leading files were read; the rest have no `hits`. */
  files: { path: string; count: number; hits: FoundHit[]; tier: number }[]
  total: number
}

export const COUNTED_ONLY = 4

const TIERS: Partial<Record<Role, number>> = {
  source: 0,
  test: 1,
  changelog: 3,
  fixture: 3,
  data: 3,
  vendored: 3,
  generated: COUNTED_ONLY,
  translation: COUNTED_ONLY,
}

/** Source before tests before the rest; in each, files that define the text, then those with most hits. */
export async function findHits(
  indexed: Indexed,
  pattern: Pattern,
  paths: readonly string[],
  filesToRead: number,
): Promise<Hits> {
  const { index, snapshot } = indexed
  const found = await findInFiles(indexed, pattern, paths)
  const names = pattern.text.match(WORD)?.slice(0, 8) ?? []
  const definers = new Set(names.flatMap((name) => index.filesWith(Field.definition, name)))
  const files = [...found.counts].map(([path, count]) => {
    const file = index.fileOf(path)!
    return { path, count, hits: [] as FoundHit[], tier: TIERS[index.roles[file]!] ?? 2, defines: definers.has(file) }
  })
  const sort = (): unknown =>
    files.sort(
      (a, b) => a.tier - b.tier || Number(b.defines) - Number(a.defines) || b.count - a.count || byText(a.path, b.path),
    )
  sort()
  // A count stands in for generated text only while there is something better to show.
  const readable = files[0]?.tier === COUNTED_ONLY ? files : files.filter(({ tier }) => tier < COUNTED_ONLY)
  const leading = readable.slice(0, filesToRead)
  const matches = await found.matchesOf(leading.map(({ path }) => path))
  for (const file of files) file.defines = false
  for (const file of leading) {
    const source = new SourceFile(file.path, snapshot.reader.lines(file.path) ?? [])
    file.hits = (matches.get(file.path) ?? [])
      .filter(({ line }) => line <= source.lines.length)
      .map((match) => hitOf(source, match, pattern))
    file.defines = file.hits.some(({ kind }) => kind === 'definition')
  }
  sort()
  return { files, total: sumOf(files, ({ count }) => count) }
}
