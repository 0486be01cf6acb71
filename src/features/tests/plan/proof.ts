import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Language } from '../../../languages/shared/language.js'
import { overall, type Report, type Reported, type Watch } from '../../../languages/shared/report.js'
import { ROOT_VARIABLE, TRACES_VARIABLE } from '../../../languages/shared/trace.js'
import type { TestOutcome } from '../../impact/data.js'
import type { TestStep } from './detected.js'
import type { Project } from './project.js'
import type { TestPlan } from './test-plan.js'

/** Runs one command in the root. `shown` is the command as it was planned, without what makes its runner report. */
export type RunCommand = (
  shown: string,
  watched: Pick<Watch, 'command' | 'env' | 'onLine'>,
) => Promise<{ code: number; wasStopped: boolean }>

export interface ProvedRun {
  /** What was run, fallbacks too, and the code of each. */
  steps: TestStep[]
  exitCodes: number[]
  outcomes: Map<string, TestOutcome>
  wasStopped: boolean
}

/** A test's own runner, its script without a list, and the package's `test` script. */
const MOST_ATTEMPTS = 3
/** The shell's code for a command that it did not find. */
const NO_SUCH_PROGRAM = 127

/**
 * Runs a plan, checks each test against its runner's report, and tries wider commands for those that are not in it.
 * With `traces`, the runners also write to that folder what each test runs.
 */
export async function runAndProve(
  project: Project,
  plan: TestPlan,
  root: string,
  run: RunCommand,
  traces?: string,
): Promise<ProvedRun> {
  const ran: TestStep[] = []
  const codes = new Map<string, number>()
  const reported = new Map<string, Reported | undefined>(plan.optedOut.map((test) => [test, 'skipped']))
  /** For each test, what became of its latest commands. */
  const attempts = new Map<string, { hasFailed: boolean; hasReport: boolean; lacksProgram?: boolean }>()
  const selected = [...new Set(plan.steps.flatMap(({ tests }) => tests))]

  /** Gives false once a signal has stopped the run. */
  const runSteps = async (steps: readonly TestStep[]): Promise<boolean> => {
    for (const test of steps.flatMap(({ tests }) => tests)) attempts.set(test, { hasFailed: false, hasReport: false })
    for (const step of steps) {
      const { code, wasStopped, reports } = await runWatched(project, step, root, run, traces)
      ran.push(step)
      codes.set(step.command, code)
      for (const test of step.tests) {
        const [attempt, report] = [attempts.get(test)!, reports.get(project.languageOf(test))]
        attempt.hasFailed ||= code !== 0
        attempt.lacksProgram ||= code === NO_SUCH_PROGRAM
        attempt.hasReport ||= report !== undefined && !report.isPartial
        reported.set(test, overall([reported.get(test), report?.outcomeOf(test)]))
      }
      if (wasStopped) return false
    }
    return true
  }
  const isInDoubt = (test: string): boolean => {
    const { hasFailed, hasReport } = attempts.get(test)!
    return !reported.get(test) && !hasFailed && (hasReport || plan.needsReport(test))
  }

  let goesOn = await runSteps(plan.steps)
  for (let attempt = 0; goesOn && attempt < MOST_ATTEMPTS; attempt++)
    goesOn = await runSteps(
      plan.fallbackFor(selected.filter(isInDoubt), attempt).filter(({ command }) => !codes.has(command)),
    )

  const outcomeOf = (test: string): TestOutcome => {
    const attempt = attempts.get(test)
    const isUnknown = attempt && !attempt.lacksProgram && (!attempt.hasReport || plan.isOpaque(test))
    return reported.get(test) ?? (goesOn && isUnknown ? 'unconfirmed' : 'not_run')
  }
  return {
    steps: ran,
    wasStopped: !goesOn,
    exitCodes: [...codes.values()],
    outcomes: new Map([...selected, ...plan.optedOut, ...plan.unrun].map((test) => [test, outcomeOf(test)])),
  }
}

async function runWatched(
  project: Project,
  step: TestStep,
  root: string,
  run: RunCommand,
  traces: string | undefined,
): Promise<Awaited<ReturnType<RunCommand>> & { reports: Map<Language | undefined, Report | undefined> }> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'repo-context-run-')))
  try {
    const watches = new Map<Language | undefined, Watch>()
    let { command } = step
    for (const language of new Set(step.tests.map(project.languageOf))) {
      const tests = step.tests.filter((test) => project.languageOf(test) === language)
      const watcher = await project.runners.get(language)?.loadWatcher()
      const watch = watcher?.({
        command,
        root: realpathSync(root),
        scratch,
        files: project.files,
        tests,
        ...(traces !== undefined && { traced: { folder: traces, paths: project.paths } }),
      })
      if (watch) watches.set(language, watch)
      command = watch?.command ?? command
    }
    const readers = [...watches.values()].flatMap(({ onLine }) => onLine ?? [])
    const result = await run(step.command, {
      command,
      env: {
        ...Object.fromEntries([...watches.values()].flatMap(({ env = {} }) => Object.entries(env))),
        // A recorded test may itself start a run that is not.
        ...((traces ?? process.env[TRACES_VARIABLE]) !== undefined && {
          [TRACES_VARIABLE]: traces ?? '',
          [ROOT_VARIABLE]: realpathSync(root),
        }),
      },
      ...(readers.length > 0 && { onLine: (line) => readers.reduce((shown, read) => read(shown), line) }),
    })
    return { ...result, reports: new Map([...watches].map(([language, watch]) => [language, watch.read()])) }
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
