import type { Files } from '../../repo/files/cached.js'
import { baseNameOf, below, childOf, ROOT, upwardFrom } from '../../util/paths.js'
import { asOperand, shellQuote } from '../../util/shell.js'
import { filesIn } from '../shared/ecosystem.js'
import { nearestWith, type RunnerLaunch, type Runner, type RunnerInput } from '../shared/runner.js'
import { gradle, maven } from './build-tools.js'
import { packageByPath } from './resolver.js'

const GRADLE_SETTINGS = gradle.memberLists!

export const runner: Runner = (project) => (test) => {
  const home = nearestWith(project.files, test, ['pom.xml', ...gradle.manifests, ...GRADLE_SETTINGS])
  // Android's instrumented tests need a device.
  if (home === undefined || test.includes('/androidTest/')) return undefined
  return project.files.has(childOf(home, 'pom.xml')) ? byMaven(project, home) : byGradle(project, test, home)
}

export const moduleNameOf = (_: Files, test: string): string => classOf(test)

function classOf(path: string): string {
  return [packageByPath(path) ?? [], simpleNameOf(path)].flat().join('.')
}

/** Whether a test's class has the name of its file, which only Java demands. */
function isNamedAfterClass(path: string): boolean {
  return /\.java$|(?:Test|Spec|IT)\.\w+$/.test(path)
}

function simpleNameOf(path: string): string {
  return baseNameOf(path).replace(/\.\w+$/, '')
}

function byMaven({ files }: RunnerInput, home: string): RunnerLaunch {
  const folder = upwardFrom(home).findLast((above) => files.has(childOf(above, 'pom.xml')))!
  const moduleOf = (test: string): string => below(folder, nearestWith(files, childOf(folder, test), ['pom.xml'])!)
  return {
    folder,
    starts: [`${maven.runnerIn(filesIn(files, folder))} test`],
    select(tests) {
      const modules = [...new Set(tests.map(moduleOf))]
      const chosen = modules.every((module) => module === ROOT) ? [] : ['-pl', modules.map(asOperand).join(), '-am']
      if (!tests.every(isNamedAfterClass)) return [chosen]
      return [
        [
          ...chosen,
          `-Dtest=${[...new Set(tests.map(simpleNameOf))].join()}`,
          '-Dsurefire.failIfNoSpecifiedTests=false',
        ],
      ]
    },
    all: [],
  }
}

function byGradle({ files, packagesAt }: RunnerInput, test: string, home: string): RunnerLaunch {
  const folder = nearestWith(files, test, GRADLE_SETTINGS) ?? home
  const module = upwardFrom(test).find((above) => above === home || packagesAt(above))!
  const name = packagesAt(module)?.find(({ ecosystem }) => ecosystem === 'gradle')?.name
  const project = module === folder ? '' : `:${name || below(folder, module).replaceAll('/', ':')}`
  // A source set other than `test` has a task of its own name.
  const task = /(?:^|\/)src\/((?!common)\w+Test)\//.exec(test)?.[1] ?? 'test'
  return {
    folder,
    starts: [`${gradle.runnerIn(filesIn(files, folder))} ${shellQuote(`${project}:${task}`)}`],
    select: (tests) => [tests.every(isNamedAfterClass) ? tests.flatMap((path) => ['--tests', classOf(path)]) : []],
    all: [],
  }
}
