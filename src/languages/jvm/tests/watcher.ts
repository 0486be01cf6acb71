import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import type { Files } from '../../../repo/files/cached.js'
import { groupedBy, memoised } from '../../../util/collections.js'
import { packageFile } from '../../../util/package-files.js'
import { below, childOf, parentOf, upwardFrom } from '../../../util/paths.js'
import { simpleCommandsOf, withEdits } from '../../../util/shell-commands.js'
import { shellQuote } from '../../../util/shell.js'
import { readJUnit } from '../../shared/junit.js'
import { overall, tally, type Reported, type Watch, type Watcher } from '../../shared/report.js'
import { nearestWith } from '../../shared/runner.js'
import { BUILD_FILES } from '../builds/build-tools.js'
import { TEST_CASES, testClassesOf } from './classes.js'

const REPORT_FOLDERS = ['target/surefire-reports', 'target/failsafe-reports', 'build/test-results']

/** Maven and Gradle leave a JUnit report for each class. Only those that this run wrote count. */
export const watcher: Watcher = ({ command, root, files, tests }) => {
  const programs = simpleCommandsOf(command).flatMap(({ words }) => words.slice(0, 1))
  const edits = programs
    .filter(({ value }) => /(?:^|\/)gradlew?$/.test(value))
    .map(
      (word) =>
        [word, `${word.text} --init-script ${shellQuote(packageFile('dist/reporters/report.gradle'))}`] as const,
    )
  /** A module's reports lie in its own build folder, or under its name in one that is shared. */
  const placesOf = memoised((test) => {
    const home = nearestWith(files, test, BUILD_FILES) ?? '.'
    const module = /^(?:(.*)\/)?src\//.exec(test)?.[1] ?? home
    const shared = upwardFrom(module)
      .slice(1)
      .map((above) => join(above, 'build', below(above, module), 'test-results'))
    return [...new Set([home, module])]
      .flatMap((folder) => REPORT_FOLDERS.map((name) => join(folder, name)))
      .concat(shared)
      .join('\0')
  })
  const reportsIn = (places: string): [file: string, time: number][] =>
    places
      .split('\0')
      .map((place) => join(root, place))
      .filter((folder) => existsSync(folder))
      .flatMap((folder) =>
        readdirSync(folder, { recursive: true, encoding: 'utf8' })
          .filter((name) => /TEST-[^/\\]*\.xml$/.test(name))
          .map((name) => join(folder, name)),
      )
      .map((file) => [file, statSync(file).mtimeMs])
  const allPlaces = [...new Set(tests.map(placesOf))]
  const before = new Map(allPlaces.flatMap(reportsIn))

  /** Surefire names each class in its output too, which is all there is where its reports are turned off. */
  const printed = new Map<string, Reported>()
  let hasBuilt = false
  const onLine = (line: string): string => {
    const text = stripVTControlCharacters(line)
    hasBuilt ||= /\bBUILD (?:SUCCESS|FAIL)/.test(text)
    const name = /Tests run: [1-9].* in ([\w.]+)/.exec(text)?.[1]
    if (name) tally(printed, name, /(?:Failures|Errors): [1-9]/.test(text) ? 'failed' : 'passed')
    return line
  }
  const read: Watch['read'] = () => {
    const byPlaces = new Map(
      allPlaces.map((places) => [
        places,
        outcomesIn(
          reportsIn(places)
            .filter(([file, time]) => before.get(file) !== time)
            .map(([file]) => file),
        ),
      ]),
    )
    const outcomeOf = (test: string): Reported | undefined => {
      const outcomes = byPlaces.get(placesOf(test))!
      const known = outcomes.size > 0 ? outcomes : printed
      const classes = testClassesOf(files, test)
      const found = overall(classes.map(({ name }) => known.get(name)))
      // A build that leaves out the tests with some tag says nothing of them.
      const tags = classes.flatMap(({ text }) =>
        [...text.matchAll(/@(?:Tag|Category)\(\{?"?([\w-]+)/g)].map(([, tag]) => tag!),
      )
      const isEmpty = classes.every(
        ({ bases, text }) =>
          bases.length === 0 && !TEST_CASES.test(text) && !/^[ \t]+@(?!Override|Suppress)/m.test(text),
      )
      return found ?? (isEmpty || tags.some((tag) => excludesTag(files, test, tag)) ? 'skipped' : undefined)
    }
    return hasBuilt || [...byPlaces.values()].some(({ size }) => size > 0) ? { outcomeOf } : undefined
  }
  return { command: withEdits(command, edits), onLine, read }
}

/** By the name of each top class, the outcome of its cases. */
function outcomesIn(reports: readonly string[]): Map<string, Reported> {
  const outcomes = new Map<string, Reported>()
  for (const file of reports) {
    const cases = readJUnit(file)
    // A case that was tried again stands there once for each try.
    const tries = groupedBy(cases, ({ own }) => `${own.classname ?? ''}\0${own.name ?? ''}`)
    for (const same of tries.values()) {
      const { own, suite, outcome } = same.at(-1)!
      const names = [own.classname, suite.name, /TEST-([^/\\]*)\.xml$/.exec(file)![1]]
      for (const name of names) if (name) tally(outcomes, name.replace(/[$[].*/, ''), outcome)
    }
  }
  return outcomes
}

function excludesTag(files: Files, test: string, tag: string): boolean {
  const scripts = upwardFrom(parentOf(test)).flatMap((folder) => BUILD_FILES.map((name) => childOf(folder, name)))
  return scripts.some(
    (script) =>
      files.has(script) &&
      files
        .text(script)
        ?.match(/(?:excludedGroups>|exclude(?:Tags|Categories|Groups)).*/g)
        ?.some((line) => line.includes(tag)),
  )
}
