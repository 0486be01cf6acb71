import picomatch from 'picomatch'
import { memoised } from '../../../util/collections.js'
import { isTooComplex } from '../../../util/glob-limits.js'
import { baseNameOf, childOf } from '../../../util/paths.js'
import { textIn } from '../../shared/ecosystem.js'
import type { LinkBuilder, TestCandidate } from '../../shared/links.js'
import type { Resolver } from '../../shared/resolver.js'
import { nearestWith } from '../../shared/runner.js'
import { BUILD_FILES, gradle, TEST_ROOT } from '../builds/build-tools.js'
import { classesOf, testClassesOf } from './classes.js'
import { claimFinder } from './maven-plugins.js'

const USUAL_NAME = /^(?:Test[A-Z]\w*|\w+(?:Tests?|TestCase|Spec|Suite|IT))\.\w+$/
const TEST_ENDING = /\w(?:Tests?|Spec|Suite|IT)\.\w+$/
const MOST_ANCESTORS = 50

/** A class is a test if it is concrete, has or inherits cases, and its build does not leave it out. */
export function runnableFinder(graph: LinkBuilder, resolve: Resolver): (file: TestCandidate) => boolean {
  const { files } = graph
  const claimOn = claimFinder(files)
  const excludedIn = memoised((folder) =>
    gradleExcludes(gradle.manifests.map((name) => textIn(files, folder, name) ?? '').join('\n')),
  )

  const inheritsCases = (path: string): boolean => {
    const line = new Set([path])
    for (const file of line) {
      if (graph.hintsOf(file).traits.includes('cases')) return true
      if (line.size > MOST_ANCESTORS) break
      for (const base of classesOf(files, file).flatMap(({ bases }) => bases)) {
        const imported = graph
          .importsOf(file)
          .filter(({ specifier }) => specifier.endsWith(`.${base}`) || specifier.endsWith('*'))
        const own = `${graph.resolverInput.packageOf(file) ?? ''}.${base}`
        const found = [
          ...imported.flatMap(({ targets }) => targets),
          ...resolve(file, { specifier: own, line: 1 }),
        ].filter((each) => each.includes(`/${base}.`))
        // A framework's base class brings cases of its own, or takes them in a form that we do not know.
        if (
          found.length === 0 &&
          /(?:Tests?|Test(?:Case|Base)|Spec|Suite|Tck|Specification|Verification)$/.test(base) &&
          base !== 'TestCase' &&
          USUAL_NAME.test(baseNameOf(path))
        )
          return true
        for (const each of found) line.add(each)
      }
    }
    return false
  }

  return ({ path, name, isAmongTests, isImported, isAmongPrograms, has }) => {
    if (!TEST_ROOT.test(path) && (!isAmongTests || path.includes('src/main/'))) return false
    if (has('abstract') && classesOf(files, path).every(({ isAbstract }) => isAbstract)) return false
    const home = nearestWith(files, path, BUILD_FILES)
    if (!has('cases') && !inheritsCases(path))
      return has('runs')
        ? USUAL_NAME.test(name)
        : !isImported && (TEST_ENDING.test(name) || (home === undefined && isAmongPrograms && has('program')))
    if (home === undefined) return true
    const byName = [graph.resolverInput.packageOf(path) ?? [], name.replace(/\.\w+$/, '')].flat().join('.')
    const isTaken = (each: string): boolean =>
      files.has(childOf(home, 'pom.xml')) ? claimOn(home, each) !== null : !excludedIn(home)(each)
    return isTaken(byName) || testClassesOf(files, path).some((each) => isTaken(each.name))
  }
}

/** Matches the classes that the `test` task leaves out in any case. Where there are other test tasks, they may run them. */
function gradleExcludes(script: string): (name: string) => boolean {
  const block = /^(?:tasks\.)?test \{\r?\n((?:[ \t].*\r?\n|\r?\n)*)\}/m.exec(script)?.[1] ?? ''
  const lines = /\bif\b|type: Test|<Test>\("|, Test\)|Test::class/.test(block + script.replace(/\bif\b/g, ''))
    ? []
    : block.matchAll(/^[ \t]*exclude(TestsMatching)?[ (]["']([^"'$]+)["']\)?\s*$/gm)
  const globs = [...lines]
    .map(([, isName, glob]) =>
      isName
        ? glob!
        : glob!
            .replace(/\.class$/, '')
            .replaceAll('**/', '*')
            .replaceAll('/', '.'),
    )
    .filter((glob) => !isTooComplex(glob))
  return picomatch(globs, { windows: false })
}
