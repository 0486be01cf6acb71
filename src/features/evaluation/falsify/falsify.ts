import type { Progress } from '../../../code/index/refresh.js'
import { DEFAULT_POLICY, type Policy } from '../../../ranking/policy.js'
import { isDiskKey } from '../../../repo/files/listing.js'
import { digestOf } from '../../../util/digest.js'
import type { SearchSpace } from '../../context/search-space.js'
import { decisionOn, fitPolicy } from '../calibration/fit.js'
import { gatherCases } from '../calibration/gather.js'
import { scoresOf } from '../calibration/grid.js'
import type { Sample } from '../calibration/plan.js'
import { settingsOf } from '../calibration/settings.js'
import { attempt } from '../shared/attempt.js'
import { answerRates, meritOf, type Answered, type Case } from '../shared/cases.js'
import { counterFor } from '../shared/progress.js'
import { Revisions } from '../shared/revisions.js'
import { compare, standingOf, type Comparison } from '../shared/statistics.js'
import type { Suite, SuiteTarget } from '../suite/read.js'
import { visitTarget } from '../suite/visit.js'
import { ARMS, type Arm, type FalsifyData, type TargetResult, type Trained } from './data.js'

type Side = Arm | 'best'

interface Trial {
  one: Case
  by: Record<Side, Answered>
}

interface Tested {
  trials: Trial[]
  result: TargetResult
  warnings: string[]
}

/** Tries to show that calibration does not help on the suite's cases. */
export async function falsify(
  suite: Suite,
  maxCases: number | undefined,
  onProgress: Progress | undefined,
): Promise<{ data: FalsifyData; warnings: string[] }> {
  const tested: Tested[] = []
  for (const target of suite.targets) {
    const revisions = new Revisions(target.repository, { unsearched: suite.file, onProgress })
    tested.push(await testTarget(target, revisions, maxCases, onProgress))
  }
  const [trials, targets] = [tested.flatMap((each) => each.trials), tested.map(({ result }) => result)]
  const merits = (side: Side): number[] => trials.map(({ one, by }) => meritOf(one, by[side]))
  const againstFixed = compare(merits('calibrated'), merits('fixed'))
  const againstPlacebo = compare(merits('calibrated'), merits('placebo'))
  const data = {
    ...verdictOn(againstFixed, againstPlacebo, targets),
    cases: trials.length,
    suiteFingerprint: digestOf(JSON.stringify(suite.targets.map(({ id, cases }) => [id, cases]))),
    arms: byArm((arm) => ratesOf(trials, arm)),
    againstFixed,
    againstPlacebo,
    bestAgainstFixed: compare(merits('best'), merits('fixed')),
    targets,
  }
  return { data, warnings: [...new Set(tested.flatMap(({ warnings }) => warnings))] }
}

async function testTarget(
  target: SuiteTarget,
  revisions: Revisions,
  maxCases: number | undefined,
  onProgress: Progress | undefined,
): Promise<Tested> {
  const trained = await trainArms(target, revisions, maxCases, onProgress)
  const { calibrated, placebo } = trained
  const policies = {
    fixed: DEFAULT_POLICY,
    calibrated: inUse(calibrated),
    placebo: inUse(placebo),
    best: calibrated.policy,
  }
  const snapshots = new Map<string | undefined, string>()
  const tick = counterFor(onProgress, target.cases.length, 'Searching')
  const trials = await visitTarget(target, revisions, (space, one) => {
    if (!snapshots.has(one.commit)) snapshots.set(one.commit, fingerprintOf(space))
    return trialOf(space, one, policies).finally(tick)
  })
  const arms = byArm((arm) => {
    const { caseSuccess, abstention, safety } = ratesOf(trials, arm)
    return { caseSuccess, abstention, safety }
  })
  const snapshotFingerprint = digestOf([...snapshots.values()].join())
  const result = { id: target.id, cases: trials.length, snapshotFingerprint, ...trained, arms }
  return { trials, result, warnings: [...revisions.warnings] }
}

function inUse({ policy, decision }: Trained): Policy {
  return decision === 'adopted' ? policy : DEFAULT_POLICY
}

/** `fixed` is given its policy too, so that every arm's envelope takes the same room. */
async function trialOf(space: SearchSpace, one: Case, policies: Record<Side, Policy>): Promise<Trial> {
  const answers = new Map<Policy, Answered>()
  for (const policy of new Set(Object.values(policies)))
    answers.set(policy, await attempt(space, one, { strategy: 'gated', policy }))
  return { one, by: { ...byArm((arm) => answers.get(policies[arm])!), best: answers.get(policies.best)! } }
}

function ratesOf(trials: readonly Trial[], arm: Arm): FalsifyData['arms'][Arm] {
  return answerRates(trials.map(({ one, by }) => ({ one, answer: by[arm] })))
}

function byArm<Value>(valueOf: (arm: Arm) => Value): Record<Arm, Value> {
  return Object.fromEntries(ARMS.map((arm) => [arm, valueOf(arm)])) as Record<Arm, Value>
}

/** The same in every clone: a file that git does not vouch for counts by its text, and not by its times. */
function fingerprintOf({ indexed: { snapshot }, inScope }: SearchSpace): string {
  const files = [...snapshot.listing.files]
    .filter(([path]) => inScope(path))
    .map(([path, key]) => `${path}\0${isDiskKey(key) ? digestOf(snapshot.reader.unmaskedText(path)) : key}`)
  return digestOf([snapshot.workTree?.head, ...files.sort()].join('\n'))
}

/** Calibrates as it could have been done before the target's earliest case, and again on rotated labels. Stores nothing. */
async function trainArms(
  { repository, cases, earliest }: SuiteTarget,
  revisions: Revisions,
  maxCases: number | undefined,
  onProgress: Progress | undefined,
): Promise<Pick<TargetResult, 'calibrationCases' | 'calibrated' | 'placebo'>> {
  const { most, thresholds, feedback: all, warnings } = settingsOf(repository, { maxCases })
  for (const warning of warnings) revisions.warnings.add(warning)
  const feedback = all.filter(({ recordedAt }) => Date.parse(recordedAt) / 1000 <= (earliest?.time ?? Infinity))
  const materials = { most, feedback, commit: earliest?.commit, withheld: cases.map(({ query }) => query) }
  const { plan, selections } = await gatherCases(revisions, materials, onProgress)
  const trainedOn = (labels: ReadonlyMap<Sample, string[]>): Trained => {
    const labelled = (one: Sample): Sample => ({ ...one, expectedPaths: labels.get(one) ?? one.expectedPaths })
    const fit = fitPolicy(plan, (one) => scoresOf(labelled(one), selections.get(one)!), thresholds)
    return { policy: fit.policy, decision: decisionOn(fit) }
  }
  return {
    calibrationCases: selections.size,
    calibrated: trainedOn(new Map()),
    placebo: trainedOn(rotated(plan.training)),
  }
}

/** Each positive case gets another's paths. By half the list, since neighbouring commits often change the same files. */
function rotated(samples: readonly Sample[]): Map<Sample, string[]> {
  const positives = samples.filter(({ kind }) => kind === 'positive')
  const shift = Math.ceil(positives.length / 2)
  return new Map(positives.map((one, at) => [one, positives[(at + shift) % positives.length]!.expectedPaths]))
}

type Verdict = Pick<FalsifyData, 'verdict' | 'ground'>

/** The claim is that a policy fitted to a repository finds more there, for its labels' sake and at no cost in caution. */
export function verdictOn(
  againstFixed: Comparison,
  againstPlacebo: Comparison,
  targets: readonly Pick<TargetResult, 'arms' | 'calibrated'>[],
): Verdict {
  const falsified = (ground: Verdict['ground']): Verdict => ({ verdict: 'falsified', ground })
  // In any one target: a gain elsewhere does not make up for it.
  const falls = (rate: 'safety' | 'abstention'): boolean =>
    targets.some(({ arms }) => (arms.calibrated[rate]?.rate ?? 0) < (arms.fixed[rate]?.rate ?? 0))
  const [toFixed, toPlacebo] = [standingOf(againstFixed), standingOf(againstPlacebo)]
  if (falls('safety')) return falsified('less_safe')
  if (falls('abstention')) return falsified('abstains_less')
  if (toFixed === 'worse') return falsified('loses_to_fixed')
  if (toPlacebo === 'worse') return falsified('loses_to_placebo')
  if (toFixed === 'better' && toPlacebo === 'better') return { verdict: 'survives-this-test', ground: 'beats_both' }
  if (toFixed === 'better' && againstPlacebo.wins <= againstPlacebo.losses) return falsified('placebo_does_as_well')
  const isAdopted = targets.some(({ calibrated }) => calibrated.decision === 'adopted')
  return { verdict: 'inconclusive', ground: isAdopted ? 'no_clear_difference' : 'nothing_adopted' }
}
