import { Structures } from '../../../code/structure/store.js'
import type { Evidence } from '../../../output/receipt.js'
import { ROOT } from '../../../util/paths.js'
import { affectedParts } from '../../impact/affected.js'
import { analysisOf, type ChangeAnalysis, type ExaminedChange } from '../../impact/analysis.js'
import type { ChangeContext } from '../../impact/change-context.js'
import type { RecordingUse } from '../../impact/data.js'
import type { Affected } from '../../impact/parts.js'
import type { Verdict } from '../../impact/verdict.js'
import type { Project } from '../plan/project.js'
import type { OpenRecording } from '../recording/open.js'
import { isTestable } from '../plan/test-plan.js'
import { wideningsByMap, wideningsOf, type Widening } from '../static/widen.js'
import { loaderOf, selectBySource, type TestSelection } from '../static/by-source.js'
import { editsOf, type JudgedEdit } from '../static/edits.js'
import { applyRules } from './rules.js'

export interface Selected {
  /** Of what still counts for the tests. */
  analysis: ChangeAnalysis
  affected: Affected
  selection: TestSelection
  widenings: Widening[]
  evidence: Evidence[]
  recording: RecordingUse | undefined
  warnings: string[]
}

/** Narrows a change down to its tests: by the config's rules, by what was edited, and by a recording. */
export async function selectTests(
  { context, change, analysis: byFiles }: Pick<ExaminedChange, 'context' | 'change' | 'analysis'>,
  project: Project,
  recording: OpenRecording | undefined,
): Promise<Selected> {
  const structures = new Structures(context.snapshot)
  const verdicts = new Map(byFiles.verdicts)
  const direct: TestSelection = new Map()
  const ruling = await applyRules(context, project.config, [...verdicts.keys()])
  for (const [path, tests] of ruling.tests) {
    if (tests.length === 0) verdicts.set(path, { kind: 'passed', reason: 'rule' })
    else verdicts.delete(path)
    for (const node of tests) direct.set(node, () => `tests.rules gives it to ${path}`)
  }
  const edits = await editsOf(
    context,
    structures,
    { ...change, files: change.files.filter(({ path }) => !ruling.tests.has(path)) },
    byFiles,
  )
  for (const [node, reason] of edits.direct) direct.set(node, () => reason)
  const readersOf = (path: string): Verdict | undefined => {
    const users = edits.readers.get(path) ?? []
    return users.length > 0 ? { kind: 'through', users, unseen: [], isOrigin: false } : undefined
  }
  for (const path of edits.inert) {
    const verdict =
      readersOf(path) ??
      (direct.has(context.links.nodeOf(path)!) ? undefined : ({ kind: 'passed', reason: 'comments' } as const))
    if (verdict) verdicts.set(path, verdict)
    else verdicts.delete(path)
  }
  passOverIdle(context, project, verdicts)

  const analysis = analysisOf(context, verdicts, byFiles.subjects)
  const affected = affectedParts(context, analysis)
  const byMap = wideningsByMap(context, analysis, affected)
  const bySource = async (
    part: ChangeAnalysis,
    edited: ReadonlyMap<string, JudgedEdit>,
    slot: 'whole' | 'rest',
  ): Promise<Pick<Selected, 'selection' | 'widenings'>> => {
    const widenings = [...wideningsOf(context, part, (each) => isTestable(project, each)), ...byMap]
    return { widenings, selection: await selectBySource(context, structures, part, edited, widenings, slot) }
  }
  let { selection, widenings } = await bySource(analysis, edits.byPath, 'whole')
  const vouched =
    recording && selection.size > 0
      ? await (
          await import('../recording/vouch.js')
        ).vouchFor({ context, structures, recording, change, analysis, edits })
      : undefined
  if (vouched && vouched.paths.size > 0) {
    const rest = new Map(
      [...verdicts].flatMap(([path, verdict]) =>
        vouched.paths.has(path) && !vouched.rest.has(path) ? [] : [[path, verdict]],
      ),
    )
    const left = await bySource(
      analysisOf(context, rest, byFiles.subjects),
      new Map([...edits.byPath, ...vouched.rest]),
      'rest',
    )
    const doubted = [...selection].flatMap(([node, reason]): [number, () => string][] => {
      const doubt = vouched.doubtAbout(node)
      return doubt === undefined ? [] : [[node, () => `${reason()}; ${doubt}`]]
    })
    selection = new Map([...doubted, ...left.selection, ...vouched.tests])
    widenings = left.widenings
  }
  for (const [node, reason] of direct) if (!selection.has(node) || reason() === 'changed') selection.set(node, reason)
  for (const path of edits.byPath.keys()) {
    const loader =
      selection.size < context.tests.length && verdicts.get(path)?.kind !== 'passed'
        ? loaderOf(context, path, selection)
        : undefined
    if (loader !== undefined) selection.set(loader, () => `loads ${path}`)
  }
  if (change.files.length > 0)
    for (const node of context.always)
      if (!selection.has(node)) selection.set(node, () => 'is always run, by tests.always')
  return {
    analysis,
    affected,
    selection,
    widenings,
    evidence: [
      ...(edits.byPath.size + edits.inert.size > 0 ? (['symbols'] as const) : []),
      ...(vouched?.paths.size ? (['recording'] as const) : []),
    ],
    recording: vouched?.use,
    warnings: ruling.warnings,
  }
}

/** A docs site or a manifest that leads to no test must not start the commands of the product. */
function passOverIdle(context: ChangeContext, project: Project, verdicts: Map<string, Verdict>): void {
  const hasOwnCommand = (path: string): boolean =>
    (project.resolvedMap.workspaceOf(path)?.path ?? ROOT) !== ROOT && isTestable(project, context.parts.of(path))
  const quiet = [...verdicts].filter(
    ([path, verdict]) => verdict.kind === 'through' && verdict.unseen.length === 0 && !hasOwnCommand(path),
  )
  if (quiet.length === 0) return
  const { reach } = analysisOf(context, new Map(quiet), [])
  if (!context.tests.some((test) => reach.has(test)))
    for (const [path] of quiet) verdicts.set(path, { kind: 'passed', reason: 'unused' })
}
