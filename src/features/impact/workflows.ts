import { parse } from 'yaml'
import { isTable, stringOf, stringsOf, tableAt, type Table } from '../../util/loose-values.js'

/** A command that tests, or that may: a script, a task runner, or a build that tests by default. */
const MAY_TEST =
  /(?<![a-z])(?:(?:py|vi|c|unit|run|doc|gotest|nex)?test(?:s|ing|sum)?|r?spec|e2e|cov(?:erage)?|jest|mocha|ava|cypress|playwright|karma|phpunit|tox|nox|hatch|turbo|nx|mvnw?|gradlew?|bazel|sbt|rake|docker|(?:make|just|task)(?! +(?:lint|fmt|format|docs?|html|style|release)\b)|run(?:-script)? +(?:ci|check|verify|validate|all)|(?:pnpm|yarn) +(?:ci|check|verify|validate|all)|npm +t)(?![a-z])|(?:^|[;&|]) {0,40}(?:\.{0,2}\/|(?:ba)?sh +)[\w./-]/m
/** The version of these actions does not bear on a test. That of a toolchain is among their inputs. */
const PLUMBING =
  /^(?:actions\/(?:checkout|cache|(?:up|down)load-artifact)|[\w-]+\/(?:setup-|action-setup@)|codecov\/|coverallsapp\/|step-security\/|swatinem\/rust-cache)/i

/** Whether a change to a GitHub workflow may alter how tests run. Without its `before`, whether it runs any. */
export function bearsOnTests(now: string, before?: string): boolean {
  try {
    const fresh = testingPartOf(now)
    return before === undefined ? fresh !== undefined : fresh !== testingPartOf(before)
  } catch {
    return true
  }
}

/** The jobs that may test, those that they need, and what all jobs share. */
function testingPartOf(text: string): string | undefined {
  const { jobs, ...shared } = tableAt(parse(text, { logLevel: 'error' }))
  if (!isTable(jobs)) throw new Error('no jobs')
  const testing = new Set(Object.keys(jobs).filter((id) => mayTest(tableAt(jobs, id))))
  for (const id of testing) for (const needed of stringsOf([tableAt(jobs, id).needs].flat())) testing.add(needed)
  const withoutVersion = (key: string, value: unknown): unknown =>
    key === 'uses' && typeof value === 'string' && PLUMBING.test(value) ? value.split('@')[0] : value
  return testing.size === 0 ? undefined : JSON.stringify([shared, [...testing].map((id) => jobs[id])], withoutVersion)
}

function mayTest(job: Table): boolean {
  const steps = [job.steps ?? []].flat().map((step) => tableAt(step))
  // A script for GitHub's own API runs nothing of the project.
  const inputs = steps.flatMap((step) =>
    stringOf(step.uses)?.includes('github-script')
      ? []
      : Object.entries(tableAt(step.with)).flatMap(([key, value]) =>
          /^(?:run|command|args|arguments|script|tasks?)$/.test(key) ? [value] : [],
        ),
  )
  const commands = stringsOf([...steps.map(({ run }) => run), ...inputs])
  const isComputed = commands.some((command) => /^\s*\$/.test(command))
  return (
    job.uses !== undefined ||
    isComputed ||
    MAY_TEST.test([...commands, ...stringsOf(steps.map(({ uses }) => uses))].join('\n'))
  )
}
