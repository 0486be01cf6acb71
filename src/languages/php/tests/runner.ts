import { memoised } from '../../../util/collections.js'
import { baseNameOf, ROOT } from '../../../util/paths.js'
import { inFolder, shellQuote } from '../../../util/shell.js'
import { escapeRegExp } from '../../../util/text.js'
import { launchByPaths, nearestWith, type CommandsFor, type Runner, type RunnerModule } from '../../shared/runner.js'
import { phpRunnerIn } from '../packages/composer.js'
import { suiteFinder } from './suites.js'

export const runner: Runner = ({ files, hintsOf }) => {
  const suiteAt = suiteFinder(files)
  const runnerIn = memoised((folder) => phpRunnerIn(files, folder))
  const classesOf = (test: string): string[] => hintsOf(test).declares.filter((name) => !name.endsWith('()'))
  return (test) => {
    const suite = suiteAt(test)
    if (!suite?.takes && !baseNameOf(test).endsWith('Test.php')) return undefined
    const folder = suite?.folder ?? nearestWith(files, test, ['composer.json']) ?? ROOT
    const { name, program, takesPaths } = runnerIn(folder)
    const launch = launchByPaths(name, folder, program)
    const oneByOne: CommandsFor = (tests, args) => tests.flatMap((each) => launch.select([each], args))
    const byClass: CommandsFor = (tests, args) => {
      if (tests.length < 2 || tests.some((each) => classesOf(each).length === 0)) return oneByOne(tests, args)
      const names = tests.flatMap(classesOf).map((each) => escapeRegExp(each.replaceAll('.', '\\')))
      return [inFolder(folder, [program, '--filter', shellQuote(`/^(?:${names.join('|')})::/`), ...args].join(' '))]
    }
    // A filter chooses among the config's suites, and without those PHPUnit needs a path.
    if (!suite?.takes) return { ...launch, select: takesPaths ? launch.select : oneByOne, all: undefined }
    return takesPaths ? launch : { ...launch, select: byClass }
  }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher
