import { existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { jsonOrUndefined, stringOf, tableAt } from '../../util/loose-values.js'
import { withEdits } from '../../util/shell-commands.js'
import { shellQuote } from '../../util/shell.js'
import { callsOf, listedPath, tally, type Reported, type Watcher } from '../shared/report.js'

/** Both runners write their events to a file, beside what they print. */
export const watcher: Watcher = ({ command, root, scratch, files }) => {
  const calls = callsOf(command, /^(?:dart|flutter)$/, 'test').map((call, number) => ({
    ...call,
    log: join(scratch, `events-${number}`),
  }))
  if (calls.length === 0) return undefined
  return {
    command: withEdits(
      command,
      calls.map(({ word, log }) => [word, `${word.text} --file-reporter ${shellQuote(`json:${log}`)}`]),
    ),
    read() {
      const written = calls.filter(({ log }) => existsSync(log))
      const outcomes = new Map<string, Reported>()
      for (const { log, folder } of written)
        for (const [file, outcome] of outcomesIn(readFileSync(log, 'utf8')))
          tally(outcomes, listedPath(root, resolve(root, folder, file)), outcome)
      // The runner says nothing of a file for another system.
      const outcomeOf = (test: string): Reported | undefined =>
        outcomes.get(test) ?? (files.text(test)?.includes('@TestOn(') ? 'skipped' : undefined)
      return written.length > 0 ? { outcomeOf } : undefined
    },
  }
}

/** Loading a file is reported as a hidden test, which proves only that it has nothing to run. */
function outcomesIn(log: string): [file: string, outcome: Reported][] {
  const [suites, tests] = [new Map<unknown, string | undefined>(), new Map<unknown, string | undefined>()]
  return log.split('\n').flatMap((line): [string, Reported][] => {
    const event = tableAt(jsonOrUndefined(line))
    const [suite, test] = [tableAt(event, 'suite'), tableAt(event, 'test')]
    if (event.type === 'suite') suites.set(suite.id, stringOf(suite.path))
    if (event.type === 'testStart') tests.set(test.id, suites.get(test.suiteID))
    const file = tests.get(event.testID)
    if (file === undefined || (event.type !== 'testDone' && event.type !== 'error')) return []
    return [[file, event.result === 'success' ? (event.hidden || event.skipped ? 'skipped' : 'passed') : 'failed']]
  })
}
