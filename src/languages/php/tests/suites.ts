import picomatch from 'picomatch'
import type { Files } from '../../../repo/files/cached.js'
import { memoised } from '../../../util/collections.js'
import { isTooComplex } from '../../../util/glob-limits.js'
import { baseNameOf, childOf, holds, resolveFrom } from '../../../util/paths.js'
import { nearestWith } from '../../shared/runner.js'
import { elementsIn, nodesAt, textAt } from '../../shared/xml.js'
import { PHPUNIT_CONFIGS } from '../packages/composer.js'

/** What a config of PHPUnit says. Pest reads the same. */
export interface PhpSuite {
  folder: string
  bootstraps: string[]
  /** Undefined where it lists no tests. */
  takes?: (path: string) => boolean
}

/** Gives the nearest config above a file. */
export function suiteFinder(files: Files): (path: string) => PhpSuite | undefined {
  const suiteIn = memoised((folder): PhpSuite => {
    const config = PHPUNIT_CONFIGS.map((name) => childOf(folder, name)).find((path) => files.has(path))!
    const [root] = elementsIn(files.text(config), 'phpunit')
    const suites = root ? [...nodesAt(root, 'testsuites', 'testsuite'), ...nodesAt(root, 'testsuite')] : []
    const covering = (written = '.'): ((path: string) => boolean) => {
      const place = resolveFrom(folder, written)
      const isGlob = place.includes('*') && !isTooComplex(place)
      return isGlob ? picomatch([place, `${place}/**`], { windows: false }) : (path) => holds(place, path)
    }
    const takers = suites.map((suite) => {
      const [named, excluded] = ['file', 'exclude'].map((tag) =>
        nodesAt(suite, tag).map((node) => covering(textAt(node))),
      )
      const folders = nodesAt(suite, 'directory').map((node) => {
        const [covers, { prefix, suffix }] = [covering(textAt(node)), node.attributes]
        return (path: string) =>
          covers(path) && path.endsWith(suffix ?? 'Test.php') && baseNameOf(path).startsWith(prefix ?? '')
      })
      return (path: string) =>
        named!.some((covers) => covers(path)) ||
        (folders.some((takes) => takes(path)) && !excluded!.some((covers) => covers(path)))
    })
    return {
      folder,
      bootstraps: [root?.attributes.bootstrap ?? []].flat(),
      ...(takers.length > 0 && { takes: (path) => takers.some((takes) => takes(path)) }),
    }
  })
  return (path) => {
    const folder = nearestWith(files, path, PHPUNIT_CONFIGS)
    return folder === undefined ? undefined : suiteIn(folder)
  }
}
