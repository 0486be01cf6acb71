import { languageOf } from '../../languages/lookup.js'
import type { StructureRules } from '../../languages/shared/structure.js'
import { crc32 } from '../../repo/cache/checksum.js'
import { readCache, writeCache } from '../../repo/files/cached.js'
import type { Snapshot } from '../../repo/files/snapshot.js'
import { masked } from '../../repo/redaction/mask.js'
import { concreteTreeOf } from '../../syntax/structure/concrete-tree.js'
import type { Structure } from '../../syntax/structure/model.js'
import { readStructure, shortDigestOf } from '../../syntax/structure/reader.js'
import type { TreeReader } from '../../syntax/tree-sitter/runtime.js'
import { stopIfCancelled } from '../../util/async.js'
import { memoised } from '../../util/collections.js'

const CACHE_FOLDERS = 64

/** Reads the structure of files, and caches it by their text. */
export class Structures {
  /** Undefined for a file whose language has none, or that does not parse. */
  readonly of = memoised((path) => {
    const content = this.snapshot.reader.unmasked(path)
    return 'text' in content ? this.ofText(path, content.text, 'now') : Promise.resolve(undefined)
  })

  constructor(private readonly snapshot: Snapshot) {}

  async rulesOf(path: string): Promise<StructureRules | undefined> {
    const rules = await languageOf(path)?.loadStructureRules?.()
    return rules?.wasmOf(path) === undefined ? undefined : rules
  }

  /** Of any version of a file. One text is cached for each `slot`. */
  async ofText(path: string, unmasked: string, slot: string): Promise<Structure | undefined> {
    const rules = await this.rulesOf(path)
    if (!rules) return undefined
    stopIfCancelled()
    // No secret gets into the cache, and a changed one still counts.
    const text = masked(path, unmasked)
    const hash = crc32(path)
    const [name, key] = [`structure/${hash % CACHE_FOLDERS}/${hash.toString(36)}${slot}`, `${path}\n${text}`]
    const stored = readCache(this.snapshot.cache, name, key)
    let structure = stored && (JSON.parse(stored.toString()) as Structure | null)
    if (structure === undefined) {
      const loading = import('../../syntax/tree-sitter/runtime.js').then(({ loadParser }) =>
        loadParser(rules.wasmOf(path)!),
      )
      const readTree = await loading.catch(() => undefined)
      if (!readTree) return undefined
      structure = parse(readTree, rules, text) ?? null
      writeCache(this.snapshot.cache, name, key, Buffer.from(JSON.stringify(structure)))
    }
    return structure ? { ...structure, altered: structure.altered + alteredIn(unmasked, text) } : undefined
  }
}

function parse(readTree: TreeReader, rules: StructureRules, written: string): Structure | undefined {
  const read = (text: string): Structure | undefined => {
    const root = readTree(text, (tree) => (tree.hasError ? undefined : concreteTreeOf(tree, text)))
    return root && !rules.isMalformed?.(root, text)
      ? { ...readStructure(root, text, rules), altered: alteredIn(written, text) }
      : undefined
  }
  try {
    return read(written) ?? (rules.repaired && read(rules.repaired(written.split('\n')).join('\n')))
  } catch (error) {
    // Code may be nested deeper than the stack.
    if (error instanceof RangeError) return undefined
    throw error
  }
}

function alteredIn(written: string, text: string): string {
  if (written === text) return ''
  const lines = text.split('\n')
  return shortDigestOf(written.split('\n').filter((line, row) => line !== lines[row] && `${line};` !== lines[row]))
}
