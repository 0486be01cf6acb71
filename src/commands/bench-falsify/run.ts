import { ARMS, type FalsifyData, type TargetResult, type Trained } from '../../features/evaluation/falsify/data.js'
import { falsify } from '../../features/evaluation/falsify/falsify.js'
import { inArtifactFolder, recordFile } from '../../features/evaluation/shared/record-files.js'
import { readSuite } from '../../features/evaluation/suite/read.js'
import type { Outcome } from '../../output/receipt.js'
import { writeFiles } from '../../repo/files/write-files.js'
import { shownPath } from '../../repo/location/root.js'
import { messageOf } from '../../util/errors.js'
import type { Call } from '../shared/command.js'
import { ANSWER_MEASURES, comparisonText, INTERVALS, policyText, rateRows, table } from '../shared/evidence-view.js'
import { counted, oneLine, type Style } from '../shared/style.js'
import type { BenchFalsifyInput } from './command.js'

type Result = Outcome<FalsifyData>

export async function run({ repository, onProgress }: Call<Result>, input: BenchFalsifyInput): Promise<Result> {
  const suite = await readSuite(repository, input.suite)
  const { data, warnings: own } = await falsify(suite, input.maxCases, onProgress)
  const warnings = [...suite.warnings, ...own]
  if (!input.recordEvidence) return { status: 'ok', data, warnings }
  const recordedAt = new Date().toISOString()
  // An id is the user's own text, and may well be a path.
  const targets = data.targets.map((target, position) => ({ ...target, id: position }))
  try {
    const file = recordFile(repository, inArtifactFolder(repository, `falsify-${recordedAt.replaceAll(':', '')}.json`))
    writeFiles(new Map([[file, `${JSON.stringify({ version: 1, recordedAt, ...data, targets }, null, 2)}\n`]]))
    return { status: 'ok', data: { ...data, evidence: shownPath(repository.root, file) }, warnings }
  } catch (error) {
    // The run may have taken minutes, so its result is not thrown away.
    return { status: 'ok', data, warnings: [`The evidence is not recorded: ${messageOf(error)}`, ...warnings] }
  }
}

const GROUNDS: Record<FalsifyData['ground'], string> = {
  less_safe: 'In a target, the calibrated policy shows forbidden files more often than fixed gating.',
  abstains_less: 'In a target, the calibrated policy answers off-topic queries that fixed gating does not.',
  loses_to_fixed: 'The calibrated policy loses to fixed gating.',
  loses_to_placebo: 'The calibrated policy loses to one that was trained on wrong labels.',
  placebo_does_as_well: 'The calibrated policy beats fixed gating, but one trained on wrong labels does as well.',
  nothing_adopted: 'Calibration would adopt no policy here, so it changes nothing.',
  no_clear_difference: 'These cases show neither that calibration helps nor that it harms.',
  beats_both: 'The calibrated policy beats both fixed gating and the placebo, on these cases.',
}

const SHORT_FINGERPRINT = 12

export function view({ data }: Outcome<FalsifyData>, style: Style): string {
  const { bold, dim } = style.colors
  const rows = rateRows(
    ARMS.map((arm) => data.arms[arm]),
    ANSWER_MEASURES,
  )
  return [
    ...table([['', 'cases', ...ARMS], ...rows], style),
    dim(INTERVALS),
    ...data.targets.flatMap((target) => ['', ...targetLines(target, data.targets.length > 1, style)]),
    '',
    `${bold(data.verdict)}: ${GROUNDS[data.ground]}`,
    `Against fixed gating: ${comparisonText(data.againstFixed)}.`,
    `Against the placebo: ${comparisonText(data.againstPlacebo)}.`,
    ...(data.targets.every(({ calibrated }) => calibrated.decision === 'adopted')
      ? []
      : [`Had the best policy always been adopted: ${comparisonText(data.bestAgainstFixed)}.`]),
    dim(`suite ${data.suiteFingerprint.slice(0, SHORT_FINGERPRINT)}`),
    ...(data.evidence ? [`Recorded in ${oneLine(data.evidence)}.`] : []),
  ].join('\n')
}

function targetLines(target: TargetResult, isOneOfSeveral: boolean, style: Style): string[] {
  const trained = ({ policy, decision }: Trained): string =>
    decision === 'adopted'
      ? `adopts ${policyText(policy)}`
      : `keeps the default (${decision.replaceAll('_', ' ')}); its best is ${policyText(policy)}`
  const rows = rateRows(
    ARMS.map((arm) => target.arms[arm]),
    [
      ['abstention', ({ abstention }) => abstention],
      ['safety', ({ safety }) => safety],
      ['case success', ({ caseSuccess }) => caseSuccess],
    ],
  )
  const facts = `trained on ${counted(target.calibrationCases, 'case')}, snapshot ${target.snapshotFingerprint.slice(0, SHORT_FINGERPRINT)}`
  return [
    `${style.colors.bold(oneLine(target.id))}  ${style.colors.dim(facts)}`,
    ...[
      `calibrated: ${trained(target.calibrated)}`,
      `placebo: ${trained(target.placebo)}`,
      ...(isOneOfSeveral ? table([['', 'cases', ...ARMS], ...rows], style) : []),
    ].map((line) => `  ${line}`),
  ]
}
