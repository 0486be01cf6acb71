import { existsSync, readFileSync, rmSync } from 'node:fs'
import { basename } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { linesOf } from '../../../util/lines.js'
import { withEdits } from '../../../util/shell-commands.js'
import { shellQuote } from '../../../util/shell.js'
import { callsOf, overall, tally, type Reported, type Watcher } from '../../shared/report.js'
import { elementsIn, nodesAt } from '../../shared/xml.js'
import { typesOf } from '../modules/imports.js'
import { csharpScanner } from '../syntax/scanner.js'

/** VSTest writes a TRX report for each target framework, which has the class of each case. */
export const watcher: Watcher = ({ command, scratch, files }) => {
  // With `--project` it is the newer platform, which knows no such logger.
  const calls = callsOf(command, /^dotnet(?:\.exe)?$/, 'test').filter(
    ({ words }) => !words.some(({ value }) => value === '--project'),
  )
  if (calls.length === 0) return undefined
  // The reports go where the project keeps its results, which only the output tells.
  const prefix = basename(scratch)
  const written = new Set<string>()
  const edits = calls.map(({ words }, number) => {
    // What follows `--` is for the framework.
    const last = words[words.findIndex(({ value }) => value === '--') - 1] ?? words.at(-1)!
    return [last, `${last.text} --logger ${shellQuote(`trx;LogFilePrefix=${prefix}-${number}`)}`] as const
  })
  return {
    command: withEdits(command, edits),
    onLine(line) {
      const text = stripVTControlCharacters(line).trimEnd()
      if (!text.endsWith('.trx') || !basename(text).startsWith(prefix)) return line
      written.add(text.slice(text.search(/(?:[A-Z]:\\|\/)/)))
      return ''
    },
    read() {
      const reports = [...written].filter((file) => existsSync(file))
      const outcomes = new Map<string, Reported>()
      for (const file of reports) {
        addOutcomes(readFileSync(file, 'utf8'), outcomes)
        rmSync(file)
      }
      const outcomeOf = (test: string): Reported | undefined => {
        const text = files.text(test) ?? ''
        const lines = linesOf(text)
        const found = overall(
          typesOf(lines, csharpScanner.outline(lines).definitions).map((name) => outcomes.get(name)),
        )
        // The tests may be only for another framework or system, and a class without attributes or a base has none.
        const hasNone = /^[ \t]*#if\b/m.test(text) || !/^[ \t]*\[|\bclass \w+ :/m.test(text)
        return found ?? (hasNone ? 'skipped' : undefined)
      }
      return reports.length > 0 ? { outcomeOf } : undefined
    },
  }
}

/** By the name of each outer class. */
function addOutcomes(report: string, outcomes: Map<string, Reported>): void {
  const classes = new Map(
    elementsIn(report, 'UnitTest').map((test) => [
      test.attributes.id,
      nodesAt(test, 'TestMethod')[0]?.attributes.className,
    ]),
  )
  for (const { attributes } of elementsIn(report, 'UnitTestResult')) {
    const { testId, outcome = '' } = attributes
    const name = classes.get(testId)?.split(/[+`(<,]/)[0]
    const isSkipped = /^(?:NotExecuted|Inconclusive|NotRunnable)$/.test(outcome ?? '')
    if (name) tally(outcomes, name, outcome === 'Passed' ? 'passed' : isSkipped ? 'skipped' : 'failed')
  }
}
