import { readdirSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { listedPath } from '../../../languages/shared/report.js'
import type { TraceLine } from '../../../languages/shared/trace.js'
import { memoised } from '../../../util/collections.js'
import { jsonOrUndefined } from '../../../util/loose-values.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { SHARED, testsIn, type Doubt } from './format.js'
/** Code that git ignores in such a folder is a copy of the source, whose functions then seem not to run. */
const BUILD_FOLDER = /(?:^|\/)\.?(?:dist|build|lib|out|output|esm|cjs|es|target)[\w.-]{0,20}\//

/** What the traces of one run say, by paths from the root. Sets of tests are as in a recording. */
export interface Traced {
  /** By a test's position. Undefined for one that was not traced. */
  times: (number | undefined)[]
  doubts: Map<number, Doubt>
  files: Map<string, { loads?: bigint; opens?: bigint; calls: Map<string, bigint> }>
}

/** Merges the traces in a folder. Only listed files are named, so nothing of the machine or of a secret gets out. */
export function readTraces(folder: string, { snapshot, links }: ChangeContext, tests: readonly string[]): Traced {
  const root = realpathSync(snapshot.root)
  const pathOf = memoised((file) => listedPath(root, file))
  const bits = new Map(tests.map((path, at) => [path, 2n << BigInt(at)]))
  // unittest names the file that declares a case, and that may be one which the test imports.
  const bitsOf = (file: string): bigint =>
    bits.get(pathOf(file)) ?? links.importersOf(pathOf(file)).reduce((all, path) => all | (bits.get(path) ?? 0n), 0n)
  const everyTest = (2n << BigInt(tests.length)) - 2n
  const traced: Traced = { times: [], doubts: new Map(), files: new Map() }
  const doubt = (set: bigint, why: Doubt): void => testsIn(set).forEach((at) => traced.doubts.set(at, why))
  for (const name of readdirSync(folder).sort()) {
    const lines = readFileSync(join(folder, name), 'utf8')
      .split('\n')
      .flatMap((line) => (jsonOrUndefined(line) as TraceLine | undefined) ?? [])
    const trace = lines.find((line) => 'uses' in line)
    const began = lines.flatMap((line) => ('began' in line ? [line.began] : []))
    const own = began.reduce((all, file) => all | (file === null ? 0n : bitsOf(file)), 0n)
    // A runner without tests of its own has set up those of its workers.
    const served = own === 0n && began.includes(null) ? everyTest : own
    if (!trace || trace.isCut) doubt(served, 'unfinished')
    if (!trace) continue
    const sets = trace.tests.map(([file]) => bitsOf(file))
    trace.tests.forEach(([, ms], at) =>
      testsIn(sets[at]!).forEach((test) => (traced.times[test] = (traced.times[test] ?? 0) + ms)),
    )
    const setOf = memoised((digits) => {
      const local = BigInt(`0x${digits}`)
      return testsIn(local).reduce((all, at) => all | sets[at]!, local & SHARED)
    })
    for (const [use, file, place, digits] of trace.uses) {
      const [set, path] = [setOf(digits), file && pathOf(file)]
      if (use === 'starts') doubt(set & SHARED ? served : set, 'starts')
      else if (snapshot.listing.files.has(path)) {
        const known = traced.files.get(path) ?? traced.files.set(path, { calls: new Map() }).get(path)!
        if (use !== 'calls') known[use] = (known[use] ?? 0n) | set
        else if (!bits.has(path)) known.calls.set(place, (known.calls.get(place) ?? 0n) | set)
      } else if (use === 'loads' && BUILD_FOLDER.test(path) && !path.startsWith('../'))
        doubt(set & SHARED ? served : set, 'built')
    }
  }
  return traced
}
