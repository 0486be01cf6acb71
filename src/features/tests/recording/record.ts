import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { lacking } from '../../../code/structure/edit.js'
import type { RunnerLaunch } from '../../../languages/shared/runner.js'
import { RepoContextError } from '../../../output/errors.js'
import type { Repository } from '../../../repo/repository.js'
import { memoised } from '../../../util/collections.js'
import { byText } from '../../../util/paths.js'
import type { ChangeContext } from '../../impact/change-context.js'
import { distinct } from '../../impact/parts.js'
import { templatesOf } from '../plan/configured.js'
import { launchFinder } from '../plan/launches.js'
import { loadProject } from '../plan/project.js'
import { runAndProve, type ProvedRun, type RunCommand } from '../plan/proof.js'
import { planTests, type TestPlan } from '../plan/test-plan.js'
import { filterOf, RECORDING_FORMAT, type Doubt, type Recording } from './format.js'
import { readTraces, type Traced } from './traces.js'

export interface RecordedRun {
  recording: Recording
  run: ProvedRun
  /** The tests whose runners cannot be recorded, and so were not run. */
  unrecordable: string[]
}

/** Runs the suite once, and notes what each test file runs and opens. */
export async function recordTests(
  repository: Repository,
  context: ChangeContext,
  run: RunCommand,
  args: readonly string[],
): Promise<RecordedRun> {
  const { root, workTree, listing } = context.snapshot
  const project = await loadProject(context, repository.config)
  const launchOf = launchFinder(project)
  const launchFor = (test: string): RunnerLaunch | undefined =>
    [launchOf(test)].find((launch) => typeof launch === 'object')
  const all = context.tests.map((node) => context.links.paths[node]!)
  const runBy = (accepts: (runner: string | undefined, recorded: readonly string[]) => boolean): string[] =>
    all.filter((test) => {
      const recorded = project.runners.get(project.languageOf(test))?.recorded
      return (
        recorded &&
        (templatesOf(project, context.parts.of(test)).tests !== undefined || accepts(launchFor(test)?.runner, recorded))
      )
    })
  const known = runBy((runner = '', recorded) => recorded.includes(runner))
  // A script may start any runner.
  const tests = known.length > 0 ? known : runBy((runner) => runner === 'script')
  if (tests.length === 0) throw nothingRecorded('No test here has a runner that can be recorded.')
  const planned = planTests(context, project, {
    tests,
    parts: [],
    widened: distinct(tests.map(context.parts.of)),
    verified: [],
    isExact: false,
    args,
  })
  const plan: TestPlan = {
    ...planned,
    steps: planned.steps.filter((step) => step.tests.length > 0),
    // The arguments may name the tests to record.
    fallbackFor: (missing, attempt) => (args.length > 0 ? [] : planned.fallbackFor(missing, attempt)),
  }
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'repo-context-traces-')))
  try {
    const proved = await runAndProve(project, plan, root, run, folder)
    const traced = readTraces(folder, context, tests)
    const namesNoTest = args.every((word) => /^-|^\d+$/.test(word))
    const isLeftOut = (test: string, at: number): boolean =>
      traced.times[at] === undefined && !traced.doubts.has(at) && launchFor(test)?.isOptional === true && namesNoTest
    const doubtOf = (test: string, at: number): Doubt | undefined => {
      const outcome = proved.outcomes.get(test)
      if (outcome === 'failed' || outcome === 'skipped') return outcome
      return (
        traced.doubts.get(at) ?? (outcome === 'passed' && traced.times[at] !== undefined ? undefined : 'unfinished')
      )
    }
    const recording: Recording = {
      format: RECORDING_FORMAT,
      version: 1,
      commit: workTree!.head!,
      root: workTree!.prefix,
      dirty: [...new Set([...listing.changed, ...(await repository.takeSnapshot()).listing.changed])].sort(),
      filter: filterOf(args),
      tests: tests.map((path, at) => ({
        path,
        ms: traced.times[at] && Math.round(traced.times[at]),
        doubt: doubtOf(path, at),
      })),
      leftOut: tests.filter(isLeftOut),
      ...stored(traced),
    }
    return { recording, run: proved, unrecordable: lacking(all, tests, String) }
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

export function nothingRecorded(message: string): RepoContextError {
  return new RepoContextError(
    'not_found',
    message,
    'pytest, unittest, Django, Go, Jest with its usual testRunner, and Vitest with isolated files outside a browser can be recorded.',
  )
}

/** Each distinct set of tests is stored once. */
function stored({ files }: Traced): Pick<Recording, 'sets' | 'files'> {
  const sets: string[] = []
  const positionOf = memoised((digits) => sets.push(digits) - 1)
  const setOf = (bits: bigint | undefined): number | undefined =>
    bits === undefined ? undefined : positionOf(bits.toString(16))
  const entries = [...files]
    .sort(([a], [b]) => byText(a, b))
    .map(([path, { loads, opens, calls }]): [string, Recording['files'][string]] => [
      path,
      {
        loads: setOf(loads),
        opens: setOf(opens),
        calls:
          calls.size > 0 ? Object.fromEntries([...calls].map(([place, bits]) => [place, setOf(bits)!])) : undefined,
      },
    ])
  return { files: Object.fromEntries(entries), sets }
}
