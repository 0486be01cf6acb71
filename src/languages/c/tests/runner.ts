import { groupedBy, memoised } from '../../../util/collections.js'
import { parentOf, upwardFrom } from '../../../util/paths.js'
import { inFolder, shellQuote } from '../../../util/shell.js'
import { textIn } from '../../shared/ecosystem.js'
import {
  nearestWith,
  type CommandsFor,
  type Runner,
  type RunnerInput,
  type RunnerLaunch,
  type RunnerModule,
} from '../../shared/runner.js'
import { ctestCommand } from '../cmake/ecosystem.js'
import { LISTS, topOf } from '../cmake/lists.js'
import { readCMakeProject } from '../cmake/project.js'

/** CMake refuses a much longer pattern. */
const LONGEST_FILTER = 2000

export const runner: Runner = (project) => {
  const { files } = project
  const byCTest = memoised((top) => ctestLaunch(project, top))
  return (test) => {
    const listed = nearestWith(files, test, [LISTS])
    return (listed === undefined ? undefined : byCTest(topOf(files, listed))) ?? makeLaunch(project, test)
  }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

/** Undefined for a project that registers no tests. */
function ctestLaunch({ files, paths }: RunnerInput, top: string): RunnerLaunch | undefined {
  const { targets, tests: registered } = readCMakeProject(files, top, paths)
  const built = [...new Set(targets.values())]
  const mayHaveTests = /\b(?:enable_testing|CTest|add_test)\b/i.test(textIn(files, top, LISTS) ?? '')
  if (!mayHaveTests && registered.length === 0 && !built.some(({ discoversTests }) => discoversTests)) return undefined
  const bySource = groupedBy(
    built.flatMap((target) => target.sources.map((source) => ({ source, target }))),
    ({ source }) => source,
  )
  /** The names of the tests that run a file. None where that cannot be told. */
  const namesOf = (test: string): string[] => {
    const own = bySource.get(test)?.map(({ target }) => target) ?? []
    const names = own.map((target) =>
      registered.filter(({ words }) => words.some((word) => targets.get(word) === target)).map(({ name }) => name),
    )
    return own.some(({ discoversTests }, at) => discoversTests ?? names[at]!.length === 0) ? [] : names.flat()
  }
  const all: CommandsFor = (_, args) => [ctestCommand(files, top, args)]
  const select: CommandsFor = (tests, args) => {
    const names = tests.map(namesOf)
    const filter = `^(${[...new Set(names.flat())].map((name) => name.replace(/[^\w/-]/g, '\\$&')).join('|')})$`
    const isKnown = names.every(({ length }) => length > 0) && filter.length <= LONGEST_FILTER
    return isKnown ? [ctestCommand(files, top, args, shellQuote(filter))] : all(tests, args)
  }
  return { key: `ctest ${top}`, runner: 'ctest', folder: top, select, all }
}

/** The outermost Makefile with such a target builds what the tests need. Automake's always has `check`. */
function makeLaunch({ files }: RunnerInput, test: string): RunnerLaunch | undefined {
  for (const folder of upwardFrom(parentOf(test)).reverse()) {
    const text = ['GNUmakefile', 'Makefile', 'makefile'].map((name) => textIn(files, folder, name)).find(Boolean) ?? ''
    const stated = ['test', 'check', 'tests'].find((name) =>
      new RegExp(`^(?:[\\w-]+ +)*${name}(?: [\\w -]*)?:(?!=)`, 'm').test(text),
    )
    const target = stated ?? (textIn(files, folder, 'Makefile.am') === undefined ? undefined : 'check')
    if (target === undefined) continue
    return {
      key: `make ${folder}`,
      runner: 'script',
      folder,
      select: (_, args) => [inFolder(folder, ['make', target, ...args].join(' '))],
      isOpaque: true,
    }
  }
  return undefined
}
