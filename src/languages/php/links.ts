import { groupedBy, memoised } from '../../util/collections.js'
import { stringsOf, tableAt } from '../../util/loose-values.js'
import { baseNameOf, parentOf, resolveFrom } from '../../util/paths.js'
import { namespaceOf } from '../shared/declared-names.js'
import { Link, type LinkerFactory } from '../shared/links.js'
import { PHPUNIT_CONFIGS } from './packages/composer.js'
import { suiteFinder } from './tests/suites.js'

export const createLinker: LinkerFactory = (graph, _, sources) => {
  const suiteAt = suiteFinder(graph.files)
  const byNamespace = groupedBy(sources, (path) => namespaceOf(graph.hintsOf(path).declares[0] ?? ''))
  const below = memoised((namespace) =>
    [...byNamespace].flatMap(([name, paths]) => (`${name}.`.startsWith(`${namespace}.`) ? paths : [])),
  )
  return {
    linkFile(path) {
      if (!graph.hintsOf(path).traits.includes('loads')) return
      // A class whose name is put together starts with a namespace that is written out, or with the file's own.
      const text = graph.files.text(path) ?? ''
      const starts = [...text.matchAll(/["']\\{0,2}([A-Z]\w*(?:\\{1,2}\w+)*)\\{1,2}(?:["'{$]|%s)/g)].map(([, name]) =>
        name!.replace(/\\+/g, '.'),
      )
      const own = text.includes('__NAMESPACE__') ? graph.hintsOf(path).declares.map(namespaceOf) : []
      for (const namespace of [...starts, ...own]) {
        const members = (): string[] => below(namespace).filter((other) => graph.canSee(path, other))
        graph.link(path, { key: `namespace ${namespace} ${String(graph.isOfTests(path))}`, members }, Link.loads)
      }
    },
    linkSetup({ setUp }) {
      const { packages, json } = graph.resolverInput
      const existing = (folder: string, paths: string[]): string[] =>
        paths.map((path) => resolveFrom(folder, path)).filter((path) => graph.isFile(path))
      for (const { path, file } of packages.filter(({ ecosystem }) => ecosystem === 'composer'))
        for (const section of ['autoload', 'autoload-dev'])
          setUp(path, existing(path, stringsOf(tableAt(json(file), section).files)))
      for (const path of graph.paths) {
        if (PHPUNIT_CONFIGS.includes(baseNameOf(path)))
          setUp(parentOf(path), existing(parentOf(path), suiteAt(path)?.bootstraps ?? []))
        if (baseNameOf(path) === 'Pest.php') setUp(parentOf(path), [path])
      }
    },
    isRunnable({ path, name, has, isAmongTests }) {
      const suite = suiteAt(path)
      if (has('abstract') || !name.endsWith('.php')) return false
      if (suite?.takes) return suite.takes(path)
      return name.endsWith('Test.php') ? isAmongTests : suite ? false : undefined
    },
  }
}
