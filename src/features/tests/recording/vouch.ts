import type { Structures } from '../../../code/structure/store.js'
import { isCode } from '../../../languages/lookup.js'
import type { ChangeAnalysis } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import type { ChangeSet, NamedChange } from '../../impact/change-set.js'
import type { RecordingUse } from '../../impact/data.js'
import type { Verdict } from '../../impact/verdict.js'
import type { TestSelection } from '../static/by-source.js'
import { cachedForEdits, type Edits, type JudgedEdit } from '../static/edits.js'
import { doubtFinder } from './doubts.js'
import { EditJudge } from './edit-judge.js'
import { SHARED, testsIn } from './format.js'
import type { OpenRecording } from './open.js'
import { RecordedTree } from './recorded-tree.js'

export interface Vouched {
  /** The changed files for which the recording answers, if only in part. */
  paths: Set<string>
  /** What is left of their edits for the source to decide. */
  rest: Map<string, JudgedEdit>
  tests: TestSelection
  /** Why the recording cannot speak for a test. */
  doubtAbout: (node: number) => string | undefined
  use: RecordingUse
}

export interface VouchRequest {
  context: ChangeContext
  structures: Structures
  recording: OpenRecording
  change: ChangeSet
  analysis: ChangeAnalysis
  edits: Edits
}

/** Tests, and what they ran or opened. */
export type TestsSeen = [tests: bigint, reason: string]

/** What is cached of `Vouched`. The rest of an edit is the positions of its statements. */
interface Split {
  paths: string[]
  rest: [path: string, removed: number[], added: number[]][]
  tests: [node: number, reason: string][]
  doubts: [node: number, doubt: string][]
  unvouched: RecordingUse['unvouched']
}

/** Splits a change into what a recording can answer for, and the rest. */
export async function vouchFor(request: VouchRequest): Promise<Vouched> {
  const { context, recording, change, analysis, edits } = request
  const files = change.files.map(({ path, deleted, diff }) => [
    path,
    deleted,
    diff?.change,
    analysis.verdicts.get(path)?.kind,
  ])
  const facts = [recording.digest, files, [...edits.inert]]
  const split = await cachedForEdits(context, 'vouched', edits.byPath, facts, () => splitChange(request))
  const doubts = new Map(split.doubts)
  return {
    paths: new Set(split.paths),
    rest: new Map(
      split.rest.map(([path, removed, added]) => {
        const edit = edits.byPath.get(path)!
        const left = { removed: removed.map((at) => edit.removed[at]!), added: added.map((at) => edit.added[at]!) }
        return [path, { ...edit, ...left, loads: { added: [], removed: [] } }]
      }),
    ),
    tests: new Map(split.tests.map(([node, reason]) => [node, () => reason])),
    doubtAbout: (node) => doubts.get(node),
    use: { file: recording.file, commit: recording.data.commit, unvouched: split.unvouched },
  }
}

async function splitChange(request: VouchRequest): Promise<Split> {
  const { context, structures, recording, change, analysis, edits } = request
  const { links, isTest } = context
  const tree = new RecordedTree(context.snapshot, structures, recording)
  const judge = new EditJudge(request, tree)
  const split: Split = { paths: [], rest: [], tests: [], doubts: [], unvouched: [] }
  const reasons = new Map<number, string>()
  for (const file of change.files) {
    const { path } = file
    const verdict = analysis.verdicts.get(path)
    if (verdict === undefined || verdict.kind === 'passed' || context.isOnlyTest(path)) continue
    const edit = edits.byPath.get(path)
    const openers = tree.testsThat('opens', path) ?? 0n
    const findings: TestsSeen[] = [[openers, `opens ${path}`]]
    const { doubt, rest } = edit
      ? await judge.split(path, edit, findings)
      : { doubt: doubtAboutData(context, file, verdict, openers) }
    if (doubt !== undefined) split.unvouched.push({ path, reason: doubt })
    if (doubt === undefined || rest) split.paths.push(path)
    if (rest) split.rest.push([path, ...rest])
    for (const [bits, reason] of findings)
      for (const at of testsIn(bits)) {
        const node = links.nodeOf(recording.data.tests[at]?.path ?? '')
        if (node !== undefined && isTest[node] && !reasons.has(node)) reasons.set(node, reason)
      }
  }
  if (split.paths.length === 0) return split
  const doubtAbout = doubtFinder(context, recording, tree)
  for (const node of context.tests) {
    const doubt = doubtAbout(node)
    if (doubt !== undefined) split.doubts.push([node, doubt])
  }
  return { ...split, tests: [...reasons] }
}

function doubtAboutData(
  { links, roleOf }: ChangeContext,
  { path, diff, deleted }: NamedChange,
  verdict: Verdict,
  openers: bigint,
): string | undefined {
  if (isCode(path)) return 'it counts as a whole'
  if (verdict.kind === 'through' || ['config', 'generated'].includes(roleOf(path))) return 'it is configuration'
  if (deleted || (diff && diff.change !== 'modified')) return 'it was added, moved or deleted'
  if (openers === 0n) return 'no test was seen to open it'
  if (openers & SHARED) return 'it is opened for all tests, or may be kept in a cache'
  return links.importersOf(path).length > 0 ? 'it is imported' : undefined
}
