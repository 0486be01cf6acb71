import type { SearchSpace } from '../../context/search-space.js'
import type { Progress } from '../../indexing/refresh.js'
import { digestOf } from '../../repo/digest.js'
import { isDiskKey } from '../../repo/listing.js'
import { DEFAULT_POLICY, type Policy } from '../../retrieval/policy.js'
import { attempt } from '../attempt.js'
import { answerRates, meritOf, type Answered, type Case } from '../cases.js'
import { counterFor } from '../progress.js'
import { Revisions } from '../revisions.js'
import { compare } from '../statistics.js'
import type { Suite, Target } from '../suite/read.js'
import { visitTarget } from '../suite/visit.js'
import { ARMS, type Arm, type FalsifyData, type TargetResult, type Trained } from './data.js'
import { trainArms } from './train.js'
import { verdictOn } from './verdict.js'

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
  target: Target,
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
    answers.set(policy, await attempt(space, one, { strategy: 'calibrated', policy }))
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
