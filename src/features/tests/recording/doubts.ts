import { isCode } from '../../../languages/lookup.js'
import { Link } from '../../../languages/shared/links.js'
import { holds, parentOf } from '../../../util/paths.js'
import type { ChangeContext } from '../../impact/change-context.js'
import type { Doubt } from './format.js'
import type { OpenRecording } from './open.js'
import type { RecordedTree } from './recorded-tree.js'

const IN_WORDS: Record<Doubt, string> = {
  failed: 'it failed when it was recorded',
  skipped: 'it was skipped when it was recorded',
  unfinished: 'its record is incomplete',
  starts: 'it starts another process, which is not recorded',
  built: 'it runs built code, which is not recorded',
}

/** Gives why the recording cannot speak for a test. Undefined where it can. */
export function doubtFinder(
  { links, roleOf, isOnlyTest }: ChangeContext,
  { data }: OpenRecording,
  tree: RecordedTree,
): (node: number) => string | undefined {
  const recorded = new Map(data.tests.map(({ path, doubt }, at) => [path, { doubt, bit: 2n << BigInt(at) }]))
  const leftOut = new Set(data.leftOut)
  const drifted = [...tree.drifted]
  const support = drifted.filter(
    (path) => isCode(path) && (isOnlyTest(path) || ['test', 'fixture'].includes(roleOf(path))),
  )
  // A helper for the whole suite is judged as the product is, function by function.
  const usersOf = (path: string): [number, string][] =>
    links
      .dependentsOf(links.nodeOf(path) ?? -1, Link.setup)
      .filter(
        ({ node, kind }) => kind !== Link.package && (isOnlyTest(path) || holds(parentOf(path), links.paths[node]!)),
      )
      .map(({ node }) => [node, path])
  const changedHelpers = new Map(support.flatMap(usersOf))
  // A test that read one file of a folder may read a new one there too.
  const folders = new Set(
    drifted.filter((path) => !isCode(path) && roleOf(path) === 'fixture' && !tree.wasThere(path)).map(parentOf),
  )
  const opened = Object.keys(data.files).filter(
    (path) =>
      !isCode(path) &&
      !['markup', 'translation'].includes(roleOf(path)) &&
      (tree.drifted.has(path) || folders.has(parentOf(path))),
  )
  const readers = opened.reduce((all, path) => all | (tree.testsThat('opens', path) ?? 0n), 0n)
  return (node) => {
    const path = links.paths[node]!
    const known = recorded.get(path)
    if (leftOut.has(path)) return undefined
    if (!known) return 'it is not in the recording'
    if (known.doubt) return IN_WORDS[known.doubt]
    if (tree.drifted.has(path)) return 'it changed after the recording'
    if (changedHelpers.has(node)) return `${changedHelpers.get(node)!} changed after the recording`
    return readers & known.bit ? 'a file that it opens changed after the recording' : undefined
  }
}
