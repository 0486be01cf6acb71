import { Link, Tier } from '../../graph/links/kinds.js'
import { Field, fileNameOf } from '../../indexing/fields.js'
import { termsOf } from '../../indexing/terms.js'
import { rarity } from '../../retrieval/bm25.js'
import { largest, type Signals } from '../../retrieval/linear.js'
import { baseNameOf, parentOf } from '../../repo/folders.js'
import type { Setting } from '../setting.js'
import type { Study, Subject } from '../study.js'
import { namesakesOf, tellingFolders } from './names.js'

export const TEST_EVIDENCE = [
  'namesake',
  'namesakeBeside',
  'nameInName',
  'nameInFolder',
  'folderInName',
  'folderInFolder',
  'sameFolder',
  'sameWorkspace',
  'together',
  'togetherCount',
  'togetherOnce',
  'togetherWithFolder',
  'imports',
  'importsAlone',
  'uses',
  'usesRare',
  'mentions',
  'mentionsOften',
  'symbolInPath',
  'userNamesake',
  'nearness',
  'sure',
] as const
export const TEST_TRAITS = ['churn', 'size', 'sameKind'] as const

export type TestSignal = (typeof TEST_EVIDENCE)[number] | (typeof TEST_TRAITS)[number]

const MOST_NAMED_USERS = 8

/** For each signal, a value for each of the tests. With several changed files, the one that speaks most for a test counts. */
export class TestSignals {
  readonly columns = Object.fromEntries(
    [...TEST_EVIDENCE, ...TEST_TRAITS].map((name) => [name, new Float64Array()]),
  ) as Record<TestSignal, Float64Array>
  private readonly paths: string[]
  private readonly byPath: Map<string, number>
  /** By the index's number of a file, its place among the tests, or -1. */
  private readonly byFile: Int32Array

  constructor(
    private readonly setting: Setting,
    { subjects, reach }: Pick<Study, 'subjects' | 'reach'>,
    private readonly tests: readonly number[],
  ) {
    const { links, index, cochange } = setting
    for (const name of Object.keys(this.columns) as TestSignal[]) this.columns[name] = new Float64Array(tests.length)
    this.paths = tests.map((node) => links.paths[node]!)
    this.byPath = new Map(this.paths.map((path, at) => [path, at]))
    this.byFile = new Int32Array(index.paths.length).fill(-1)
    const { nearness, sure, churn, size } = this.columns
    tests.forEach((node, at) => {
      const file = index.fileOf(this.paths[at]!)
      if (file !== undefined) this.byFile[file] = at
      nearness[at] = reach.has(node) && reach.weakest[node]! <= Tier.written ? 1 / Math.max(reach.depths[node]!, 1) : 0
      sure[at] = Number(reach.has(node) && reach.weakest[node]! <= Tier.implied)
      churn[at] = Math.log1p(cochange.commitsOf(this.paths[at]!).length) / 4
      size[at] = Math.log1p(index.fileLengths[file ?? -1] ?? 0) / 8
    })
    for (const subject of subjects) {
      this.addNames(subject)
      this.addHistory(subject)
      this.addImports(subject)
      this.addSymbols(subject)
    }
  }

  of(at: number): Signals<TestSignal> {
    return Object.fromEntries(Object.entries(this.columns).map(([name, column]) => [name, column[at]!]))
  }

  private raise(name: TestSignal, at: number | undefined, value: number): void {
    if (at !== undefined && value > this.columns[name][at]!) this.columns[name][at] = value
  }

  private raiseAll(name: TestSignal, values: Float64Array, scale = largest(values, Number.EPSILON)): void {
    const column = this.columns[name]
    for (let at = 0; at < values.length; at++) column[at] = Math.max(column[at]!, values[at]! / scale)
  }

  private testsWith(field: Field, term: string): number[] {
    return this.setting.index
      .filesWith(field, term)
      .map((file) => this.byFile[file]!)
      .filter((at) => at >= 0)
  }

  /** The share of the terms, by their rarity and weight, that each test has in one of the fields. */
  private addOverlap(name: TestSignal, fields: readonly Field[], terms: ReadonlyMap<string, number>): void {
    const values = new Float64Array(this.tests.length)
    let total = 1
    for (const [term, weight] of terms) {
      const having = new Set(fields.flatMap((field) => this.testsWith(field, term)))
      const worth = weight * rarity(Math.max(having.size, 1), this.tests.length + 1)
      total += worth
      for (const at of having) values[at]! += worth
    }
    this.raiseAll(name, values, total)
  }

  private addNames({ path, symbols }: Subject): void {
    const { parts } = this.setting
    const folders = tellingFolders(path)
    for (const test of namesakesOf(this.setting, path)) {
      const own = tellingFolders(test)
      const shared = own.filter((name) => folders.includes(name)).length
      this.raise('namesake', this.byPath.get(test), 1)
      this.raise('namesakeBeside', this.byPath.get(test), (2 * shared + 1) / (own.length + folders.length + 1))
    }
    const evenly = (text: string): Map<string, number> => new Map(termsOf(text).map((term) => [term, 1]))
    const folderTerms = new Map(
      folders.flatMap((name, up) => termsOf(name).map((term) => [term, 0.6 ** up] as const)).reverse(),
    )
    this.addOverlap('nameInName', [Field.name], evenly(fileNameOf(path)))
    this.addOverlap('nameInFolder', [Field.folder], evenly(fileNameOf(path)))
    this.addOverlap('folderInName', [Field.name], folderTerms)
    this.addOverlap('folderInFolder', [Field.folder], folderTerms)
    if (symbols?.isExact)
      this.addOverlap(
        'symbolInPath',
        [Field.name, Field.folder],
        evenly([...symbols.names, ...symbols.offered.keys()].slice(0, 6).join(' ')),
      )
    const [place, workspace, ending] = [
      folders.join('/'),
      parts.atlas.workspaceOf(path),
      path.slice(path.lastIndexOf('.')),
    ]
    let last = { folder: '\0', isBeside: false, isAtHome: false }
    this.paths.forEach((test, at) => {
      if (parentOf(test) !== last.folder)
        last = {
          folder: parentOf(test),
          isBeside: tellingFolders(test).join('/') === place,
          isAtHome: parts.atlas.workspaceOf(test) === workspace,
        }
      this.raise('sameFolder', at, Number(last.isBeside))
      this.raise('sameWorkspace', at, Number(last.isAtHome))
      this.raise('sameKind', at, Number(test.endsWith(ending)))
    })
  }

  private addHistory({ path }: Subject): void {
    const { cochange } = this.setting
    for (const [test, { commits, weighted }] of cochange.with(cochange.commitsOf(path))) {
      const at = this.byPath.get(test)
      this.raise('together', at, Math.sqrt(weighted))
      this.raise('togetherCount', at, Math.log1p(commits) / 3)
      this.raise('togetherOnce', at, 1)
    }
    const folder = path.slice(0, -baseNameOf(path).length)
    const siblings = cochange.history.paths.filter(
      (other) => other.startsWith(folder) && !other.includes('/', folder.length) && !this.byPath.has(other),
    )
    for (const [test, { weighted }] of cochange.with(
      new Set(siblings.flatMap((other) => [...cochange.commitsOf(other)])),
    ))
      this.raise('togetherWithFolder', this.byPath.get(test), Math.sqrt(weighted))
  }

  private addImports({ path, users }: Subject): void {
    const { links, isTest } = this.setting
    const node = links.nodeOf(path)
    const direct = node === undefined ? [] : links.dependentsOf(node, Link.package).map((dependent) => dependent.node)
    const importing = new Set(direct.filter((one) => isTest[one]))
    for (const test of importing) {
      this.raise('imports', this.byPath.get(links.paths[test]!), 1)
      this.raise('importsAlone', this.byPath.get(links.paths[test]!), 1 / Math.sqrt(importing.size))
    }
    const using = [...users].filter(([user]) => isTest[user])
    const counts = new Map<string, number>()
    for (const [, symbols] of using) for (const symbol of symbols) counts.set(symbol, (counts.get(symbol) ?? 0) + 1)
    const values = new Float64Array(this.tests.length)
    for (const [test, symbols] of using) {
      const at = this.byPath.get(links.paths[test]!)
      this.raise('uses', at, 1)
      if (at !== undefined) for (const symbol of symbols) values[at]! += 1 / Math.sqrt(counts.get(symbol)!)
    }
    this.raiseAll('usesRare', values)
    const others = [...users.keys()].filter((user) => !isTest[user])
    if (others.length > MOST_NAMED_USERS) return
    for (const user of others)
      for (const test of namesakesOf(this.setting, links.paths[user]!))
        this.raise('userNamesake', this.byPath.get(test), 1 / Math.sqrt(others.length))
  }

  private addSymbols({ symbols }: Subject): void {
    const { index } = this.setting
    const [once, often] = [new Float64Array(this.tests.length), new Float64Array(this.tests.length)]
    for (const name of new Set([
      ...(symbols?.names ?? []),
      ...(symbols?.isExact ? [...symbols.offered.keys()].slice(0, 3) : []),
    ])) {
      const counts = new Map<number, number>()
      const postings = index.postings(Field.body, termsOf(name).at(-1) ?? '')
      for (let at = 0; at < postings.length; at += 2) {
        const test = this.byFile[index.chunkFiles[postings[at]!]!] ?? -1
        if (test >= 0) counts.set(test, (counts.get(test) ?? 0) + postings[at + 1]!)
      }
      for (const [test, count] of counts) {
        once[test]! += 1 / Math.sqrt(counts.size)
        often[test]! += Math.log1p(count) ** 2 / Math.sqrt(counts.size)
      }
    }
    this.raiseAll('mentions', once)
    this.raiseAll('mentionsOften', often)
  }
}
