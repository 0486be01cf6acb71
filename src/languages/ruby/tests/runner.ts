import { baseNameOf, below, childOf, parentOf, ROOT, upwardFrom } from '../../../util/paths.js'
import { inFolder, shellQuote } from '../../../util/shell.js'
import { textIn } from '../../shared/ecosystem.js'
import {
  launchByPaths,
  nearestWith,
  type CommandsFor,
  type Runner,
  type RunnerInput,
  type RunnerLaunch,
  type RunnerModule,
} from '../../shared/runner.js'
import { GEMFILES, inBundle, railsRunnerIn, rakeTestIn } from '../packages/bundler.js'

export const runner: Runner = (project) => (test) => {
  const { files } = project
  const folder = homeOf(project, test)
  if (usesRSpec(project, test, folder)) {
    const launch = launchByPaths('rspec', folder, inBundle(files, folder, 'rspec'))
    // Without paths, RSpec looks no further than this.
    const isUsual = /^spec\/.*_spec\.rb$/.test(below(folder, test))
    return isUsual ? launch : { ...launch, key: `${launch.key} listed`, all: undefined }
  }
  const rails = railsRunnerIn(files, folder)
  if (rails === undefined) return plainLaunch(project, test, folder)
  const launch = launchByPaths('rails', folder, rails)
  // Without paths, Rails leaves out the tests that need a browser.
  return /^test\/(?!system\/).*_test\.rb$/.test(below(folder, test))
    ? launch
    : { ...launch, key: `${launch.key} listed`, all: undefined }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

function homeOf({ files, packagesAt }: RunnerInput, test: string): string {
  const isHome = (folder: string): boolean =>
    packagesAt(folder)?.some(({ ecosystem }) => ecosystem === 'bundler') === true ||
    files.has(childOf(folder, '.rspec'))
  return upwardFrom(parentOf(test)).find(isHome) ?? nearestWith(files, test, GEMFILES) ?? ROOT
}

/** Minitest has specs too, which look the same but for what they load. */
function usesRSpec({ files, importsOf, importedBy }: RunnerInput, test: string, folder: string): boolean {
  const loaded = [test, ...importedBy(test).filter((path) => /helper/.test(baseNameOf(path)))].flatMap(importsOf)
  if (loaded.some(({ specifier }) => /^(?:rspec\b|RSpec\b)/.test(specifier))) return true
  if (loaded.some(({ specifier }) => /^(?:minitest|maxitest|test\/unit|test-unit|rails\/test_help)\b/.test(specifier)))
    return false
  return test.endsWith('_spec.rb') || (files.has(childOf(folder, '.rspec')) && below(folder, test).startsWith('spec/'))
}

/** Minitest and test-unit run what is loaded, when the program ends. */
function plainLaunch({ files }: RunnerInput, test: string, folder: string): RunnerLaunch {
  const top = /^(?:tests?|specs?)(?=\/)/.exec(below(folder, test))?.[0] ?? 'test'
  const ruby = inBundle(files, folder, `ruby -Ilib -I${top}`)
  // This task starts Minitest itself, so the tests need not.
  const start = textIn(files, folder, 'Rakefile')?.includes('Minitest::TestTask') ? 'require "minitest/autorun"; ' : ''
  const select: CommandsFor = (tests, args) => {
    const paths = tests.map((each) => shellQuote(`./${below(folder, each)}`))
    // Ruby takes one file. The arguments that are left after the others are the runner's.
    const loader =
      paths.length > 1 || start ? [`-e '${start}ARGV.shift(${paths.length}).each { |file| require file }'`] : []
    return [inFolder(folder, [ruby, ...loader, ...paths, ...args].join(' '))]
  }
  const rake = rakeTestIn(files, folder)
  return {
    key: `${folder}\0${ruby}`,
    runner: 'minitest',
    folder,
    select,
    fallbacks: rake ? [() => [inFolder(folder, rake)]] : [],
  }
}
