import type { Structures } from '../../../code/structure/store.js'
import { isCode } from '../../../languages/lookup.js'
import type { ChangeAnalysis } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import type { ChangeSet, NamedChange } from '../../impact/change-set.js'
import type { RecordingUse } from '../../impact/data.js'
import type { Verdict } from '../../impact/verdict.js'
import type { TestSelection } from '../static/by-source.js'
import type { Edits, JudgedEdit } from '../static/edits.js'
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

/** Splits a change into what a recording can answer for, and the rest. */
export async function vouchFor(request: VouchRequest): Promise<Vouched> {
  const { context, structures, recording, change, analysis, edits } = request
  const { links, isTest } = context
  const tree = new RecordedTree(context.snapshot, structures, recording)
  const judge = new EditJudge(request, tree)
  const [paths, rest] = [new Set<string>(), new Map<string, JudgedEdit>()]
  const tests: TestSelection = new Map()
  const unvouched: RecordingUse['unvouched'] = []
  for (const file of change.files) {
    const { path } = file
    const verdict = analysis.verdicts.get(path)
    if (verdict === undefined || verdict.kind === 'passed' || context.isOnlyTest(path)) continue
    const edit = edits.byPath.get(path)
    const openers = tree.testsThat('opens', path) ?? 0n
    const findings: TestsSeen[] = [[openers, `opens ${path}`]]
    const doubt = edit ? await judge.split(path, edit, findings, rest) : doubtAboutData(context, file, verdict, openers)
    if (doubt !== undefined) unvouched.push({ path, reason: doubt })
    if (doubt === undefined || rest.has(path)) paths.add(path)
    for (const [bits, reason] of findings)
      for (const at of testsIn(bits)) {
        const node = links.nodeOf(recording.data.tests[at]?.path ?? '')
        if (node !== undefined && isTest[node] && !tests.has(node)) tests.set(node, () => reason)
      }
  }
  return {
    paths,
    rest,
    tests,
    doubtAbout: doubtFinder(context, recording, tree),
    use: { file: recording.file, commit: recording.data.commit, unvouched },
  }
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
