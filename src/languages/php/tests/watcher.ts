import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { optionValues, withEdits } from '../../../util/shell-commands.js'
import { shellQuote } from '../../../util/shell.js'
import { readJUnit } from '../../shared/junit.js'
import { callsOf, listedPath, tally, type Reported, type Watcher } from '../../shared/report.js'
import { nearestWith } from '../../shared/runner.js'
import { PHPUNIT_CONFIGS } from '../packages/composer.js'

/** PHPUnit and Pest write a JUnit report that has the file of each class. */
export const watcher: Watcher = ({ command, root, scratch, files }) => {
  const calls = callsOf(command, /^(?:phpunit(?:\.phar)?|simple-phpunit|pest|paratest)$/).map((call, number) => {
    const [own] = optionValues(
      call.words.map(({ value }) => value),
      /^--log-junit$/,
    )
    const report = own === undefined ? join(scratch, `junit-${number}.xml`) : resolve(root, call.folder, own)
    return { ...call, report, isOwn: own !== undefined, before: writtenAt(report) }
  })
  if (calls.length === 0) return undefined
  const edits = calls.flatMap(({ word, report, isOwn }) =>
    isOwn ? [] : [[word, `${word.text} --log-junit ${shellQuote(report)}`] as const],
  )
  return {
    command: withEdits(command, edits),
    read() {
      const written = calls.filter(({ report, before }) => writtenAt(report) !== before)
      const outcomes = new Map<string, Reported>()
      const classes = new Map<string, Reported>()
      for (const { report, folder } of written)
        for (const { own, suite, outcome } of readJUnit(report)) {
          // An inherited case has the file of its base class, and Pest adds the title to the path.
          for (const file of [own.file, suite.file])
            if (file) tally(outcomes, listedPath(root, resolve(root, folder, file.split('::')[0]!)), outcome)
          for (const name of [own.class, suite.name]) if (name) tally(classes, name.split('::')[0]!, outcome)
        }
      const outcomeOf = (test: string): Reported | undefined => {
        const text = files.text(test) ?? ''
        const name = [/^namespace ([\w\\]+)/m, /^(?:final |readonly )*class (\w+)/m]
          .flatMap((pattern) => pattern.exec(text)?.[1] ?? [])
          .join('\\')
        // A config that leaves out a group says nothing of its tests.
        const folder = nearestWith(files, test, PHPUNIT_CONFIGS) ?? '.'
        const config = PHPUNIT_CONFIGS.map((each) => files.text(join(folder, each)) ?? '').join('')
        const groups = [...text.matchAll(/(?:@group |Group\(["']|->group\(["'])([\w-]+)/g)]
        const isLeftOut = groups.some(([, group]) => config.includes(`<group>${group!}</group>`))
        return outcomes.get(test) ?? classes.get(name) ?? (isLeftOut ? 'skipped' : undefined)
      }
      return written.length > 0 ? { outcomeOf } : undefined
    },
  }
}

function writtenAt(file: string): number | undefined {
  return existsSync(file) ? statSync(file).mtimeMs : undefined
}
