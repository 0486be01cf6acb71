import type { Files } from '../../../repo/files/cached.js'
import { memoised } from '../../../util/collections.js'
import { below, childOf, resolveFrom, ROOT, upwardFrom } from '../../../util/paths.js'
import { asOperand, inFolder, shellQuote } from '../../../util/shell.js'
import { filesIn, textIn } from '../../shared/ecosystem.js'
import {
  nearestWith,
  type CommandsFor,
  type Runner,
  type RunnerInput,
  type RunnerLaunch,
  type RunnerModule,
} from '../../shared/runner.js'
import { BUILD_FILES, gradle, maven } from '../builds/build-tools.js'
import { classesOf, testClassesOf, type TopClass } from './classes.js'
import { claimFinder } from './maven-plugins.js'

export const runner: Runner = (project) => {
  const byMaven = mavenLauncher(project)
  return (test) => {
    const home = nearestWith(project.files, test, BUILD_FILES)
    // Android's instrumented tests need a device.
    if (home === undefined || /\/android(?:Instrumented|Device)?Test\//.test(test)) return undefined
    return project.files.has(childOf(home, 'pom.xml')) ? byMaven(test, home) : byGradle(project, test, home)
  }
}

export const loadWatcher: RunnerModule['loadWatcher'] = async () => (await import('./watcher.js')).watcher

export const moduleNameOf = (files: Files, test: string): string =>
  (testClassesOf(files, test)[0] ?? classesOf(files, test)[0]!).name

/** The other modules of the reactor have none of the classes. Older plugins know the second name of each option. */
const MAY_FIND_NONE = ['-Dsurefire.failIfNoSpecifiedTests=false', '-DfailIfNoTests=false']

const MAY_FIND_NO_IT = ['-Dfailsafe.failIfNoSpecifiedTests=false', '-Dit.failIfNoSpecifiedTests=false']

function mavenLauncher({ files }: RunnerInput): (test: string, home: string) => RunnerLaunch {
  const claimOn = claimFinder(files)
  const homeOf = (test: string): string => nearestWith(files, test, ['pom.xml'])!
  const claimsOf = memoised((test) => {
    const claims = testClassesOf(files, test).map((each) => ({ ...each, claim: claimOn(homeOf(test), each.name) }))
    return claims.some(({ claim }) => claim !== null) ? claims.filter(({ claim }) => claim !== null) : claims
  })
  /** The outermost pom whose modules lead to a folder. */
  const reactorOf = memoised((home): string => {
    const lists = (above: string): boolean => {
      const modules = textIn(files, above, 'pom.xml')?.match(/(?<=<module>)[^<]+/g) ?? []
      return modules.some((module) => resolveFrom(above, module.trim().replace(/pom\.xml$/, '')) === home)
    }
    const parent = upwardFrom(home).slice(1).find(lists)
    return parent === undefined ? home : reactorOf(parent)
  })
  return (test, home) => {
    const folder = reactorOf(home)
    const profile = claimsOf(test).find(({ claim }) => claim?.profile)?.claim!.profile
    const commandFor =
      (isListed: boolean): CommandsFor =>
      (tests, args) => {
        const modules = [...new Set(tests.map((each) => below(folder, homeOf(each))))]
        const classes = tests.flatMap(claimsOf)
        const listOf = (isFailsafe: boolean): string =>
          classes
            .filter(({ claim }) => (claim?.plugin === 'failsafe') === isFailsafe)
            .flatMap(({ name, text }) => (text.includes('@Nested') ? [name, `${name}$*`] : name))
            .join()
        const [units, integrations] = [listOf(false), listOf(true)]
        const words = [
          integrations ? 'verify' : 'test',
          ...(profile ? [`-P${profile}`] : []),
          ...(modules.some((module) => module !== ROOT) ? ['-pl', modules.map(asOperand).join(), '-am'] : []),
          ...(isListed ? [`-Dtest=${units || 'None'}`, ...MAY_FIND_NONE] : []),
          ...(isListed && integrations ? [`-Dit.test=${integrations}`, ...MAY_FIND_NO_IT] : []),
        ]
        const quoted = words.map((word) => (/^-[\w.]+=[\w.,]+$/.test(word) ? word : shellQuote(word)))
        return [inFolder(folder, [maven.runnerIn(filesIn(files, folder)), ...quoted, ...args].join(' '))]
      }
    // Without a list, Maven passes over a class that its poms do not take.
    const isTaken = claimsOf(test).every(({ claim }) => claim)
    return {
      key: [folder, profile, isTaken].join('\0'),
      runner: 'maven',
      folder,
      select: commandFor(true),
      all: isTaken ? commandFor(false) : undefined,
      fallbacks: [commandFor(false)],
    }
  }
}

function byGradle({ files, packagesAt }: RunnerInput, test: string, home: string): RunnerLaunch {
  const folder = nearestWith(files, test, gradle.memberLists!) ?? home
  const module = upwardFrom(test).find((above) => above === home || packagesAt(above))!
  const name = packagesAt(module)?.find(({ ecosystem }) => ecosystem === 'gradle')?.name
  const project = module === folder ? '' : `:${name || below(folder, module).replaceAll('/', ':')}`
  const script = gradle.manifests.map((file) => files.text(childOf(module, file)) ?? '').join('\n')
  const { task, takesFilter } = gradleTaskOf(below(module, test), script)
  const start = `${gradle.runnerIn(filesIn(files, folder))} ${shellQuote(`${project}:${task}`)}`
  const all: CommandsFor = (_, args) => [inFolder(folder, [start, ...args].join(' '))]
  const filtersOf = (classes: readonly TopClass[]): string[] =>
    (!takesFilter || classes.some(({ isGuessed }) => isGuessed) ? [] : classes)
      .flatMap(({ name: each, text }) =>
        /^[ \t]+(?:public )?static (?:final )?class /m.test(text) ? [each, `${each}$*`] : each,
      )
      .map((each) => `--tests ${shellQuote(each)}`)
  return {
    key: `${folder}\0${start}`,
    runner: 'gradle',
    folder,
    select: (tests, args) => all(tests, [...filtersOf(tests.flatMap((each) => testClassesOf(files, each))), ...args]),
    all,
  }
}

/** The task that runs a source set. One that only gathers others takes no `--tests`. */
function gradleTaskOf(test: string, script: string): { task: string; takesFilter: boolean } {
  const set = /(?:^|\/)src\/(\w+Test|test\w*)\//.exec(test)?.[1] ?? 'test'
  if (set === 'commonTest')
    return /\bjvm\s*[({]/.test(script)
      ? { task: 'jvmTest', takesFilter: true }
      : { task: 'allTests', takesFilter: false }
  const isAndroid = /^[ \t]*android\s*\{|com\.android\.(?:application|library)|plugins\.[\w.]*android/im.test(script)
  if (!isAndroid || !/^(?:test|androidUnitTest)/.test(set)) return { task: set, takesFilter: true }
  // Each flavor has a task of its own.
  if (script.includes('productFlavors')) return { task: 'test', takesFilter: false }
  return { task: `test${set === 'testRelease' ? 'Release' : 'Debug'}UnitTest`, takesFilter: true }
}
