import { packageByPath } from '../../graph/jvm.js'
import { baseNameOf, below, childOf, ROOT, upwardFrom } from '../../repo/folders.js'
import { shellQuote } from '../../receipt/shell.js'
import { asOperand, nearestWith, runnerIn, type Launch, type Project, type Runner } from './runner.js'

const GRADLE_BUILDS = ['build.gradle', 'build.gradle.kts']
const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts']

export const jvmRunner: Runner = (project) => (test) => {
  const home = nearestWith(project.files, test, ['pom.xml', ...GRADLE_BUILDS, ...GRADLE_SETTINGS])
  // Android's instrumented tests need a device.
  if (home === undefined || test.includes('/androidTest/')) return undefined
  return project.files.has(childOf(home, 'pom.xml')) ? byMaven(project, home) : byGradle(project, test, home)
}

export function classOf(path: string): string {
  return [packageByPath(path) ?? [], simpleNameOf(path)].flat().join('.')
}

/** Only Java demands it. */
function isNamedAfterClass(path: string): boolean {
  return /\.java$|(?:Test|Spec|IT)\.\w+$/.test(path)
}

function simpleNameOf(path: string): string {
  return baseNameOf(path).replace(/\.\w+$/, '')
}

function byMaven({ files }: Project, home: string): Launch {
  const folder = upwardFrom(home).findLast((above) => files.has(childOf(above, 'pom.xml')))!
  const moduleOf = (test: string): string => below(folder, nearestWith(files, childOf(folder, test), ['pom.xml'])!)
  return {
    folder,
    starts: [`${runnerIn(files, folder, 'maven')} test`],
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

function byGradle({ files, atlas }: Project, test: string, home: string): Launch {
  const folder = nearestWith(files, test, GRADLE_SETTINGS) ?? home
  const module = upwardFrom(test).find((above) => above === home || atlas.manifestsAt(above))!
  const name = atlas.manifestsAt(module)?.packages.find(({ ecosystem }) => ecosystem === 'gradle')?.name
  const project = module === folder ? '' : `:${name || below(folder, module).replaceAll('/', ':')}`
  // A source set other than `test` has a task of its own name.
  const task = /(?:^|\/)src\/((?!common)\w+Test)\//.exec(test)?.[1] ?? 'test'
  return {
    folder,
    starts: [`${runnerIn(files, folder, 'gradle')} ${shellQuote(`${project}:${task}`)}`],
    select: (tests) => [tests.every(isNamedAfterClass) ? tests.flatMap((path) => ['--tests', classOf(path)]) : []],
    all: [],
  }
}
