import picomatch from 'picomatch'
import { memoised } from '../../../util/collections.js'
import { isTooComplex } from '../../../util/glob-limits.js'
import { baseNameOf, holds, resolveFrom } from '../../../util/paths.js'
import { inFolder, shellQuote } from '../../../util/shell.js'
import type { CommandsFor, RunnerLaunch } from '../../shared/runner.js'
import type { TestScript, TestSetups } from './setups.js'

/** Their arguments name tasks, and not folders. */
const TASK_RUNNER = /^(?:npm|pnpm|yarn|make|gulp|grunt)$/

/** For a runner that we do not know, and for a package whose tests we do not. */
export function wholeScript(setups: TestSetups, { folder, name }: TestScript): RunnerLaunch {
  const { run } = setups.scriptsOf(folder)
  const select: CommandsFor = (_, args) => [
    inFolder(
      folder,
      [run, shellQuote(name!), ...(args.length > 0 && run === 'npm run' ? ['--'] : []), ...args].join(' '),
    ),
  ]
  return { key: `${folder}\0${run} ${name!}`, runner: 'script', folder, select, isOpaque: true }
}

/** Finds the script of a folder that gives a test, by its path, its folder or a glob, to a program that we do not know. */
export function namingScriptFinder(setups: TestSetups): (folder: string, test: string) => TestScript | undefined {
  const matcherOf = memoised(({ unknown }: TestScript) => {
    const places = unknown
      .filter(({ words }) => !TASK_RUNNER.test(words[0]!.value))
      .flatMap(({ words, folder }) =>
        words.flatMap(({ value }) => (/^[\w.]/.test(value) && !isTooComplex(value) ? resolveFrom(folder, value) : [])),
      )
    const matches = picomatch(places, { windows: false })
    return (test: string) =>
      matches(test) || places.some((place) => /test|spec/.test(baseNameOf(place)) && holds(place, test))
  })
  return (folder, test) =>
    setups.scriptsIn(folder).find((script) => script.unknown.length > 0 && matcherOf(script)(test))
}
