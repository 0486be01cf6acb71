import { openLog } from './log.js'

/** The parts of Playwright's results that are used here. */
interface PlaywrightSuite {
  parent?: PlaywrightSuite
  location?: { file: string }
}

interface PlaywrightCase extends PlaywrightSuite {
  results: unknown[]
  outcome(): 'skipped' | 'expected' | 'unexpected' | 'flaky'
}

const OUTCOMES = { skipped: 'skipped', expected: 'passed', flaky: 'passed', unexpected: 'failed' } as const

const log = openLog()

/** The outermost place is the test's file, also where a helper declares the case. */
function fileOf(suite: PlaywrightSuite | undefined): string | undefined {
  return suite && (fileOf(suite.parent) ?? suite.location?.file)
}

export default class PlaywrightReporter {
  private cases: PlaywrightCase[] = []

  printsToStdio(): boolean {
    return false
  }

  onBegin(_: unknown, suite: { allTests(): PlaywrightCase[] }): void {
    this.cases = suite.allTests()
  }

  onEnd(): void {
    for (const test of this.cases) if (test.results.length > 0) log(OUTCOMES[test.outcome()], fileOf(test))
  }
}
