import { below, parentOf, ROOT } from '../../util/paths.js'
import { Link, type Group, type LinkerFactory } from '../shared/links.js'
import { nearestWith } from '../shared/runner.js'

const COMPILED = /\.(?:go|s|c|h|cc|cpp|m|syso)$/

/** A package is built and tested as a whole. */
export const createLinker: LinkerFactory = (graph) => {
  const compiledIn = (folder: string): string[] =>
    graph.under(folder).filter((path) => parentOf(path) === folder && COMPILED.test(path))
  const packageAt = (folder: string): Group => ({
    key: `go ${folder}`,
    members: () => compiledIn(folder).filter((path) => !path.endsWith('_test.go')),
  })
  return {
    groupOf: ({ targets }) => packageAt(parentOf(targets[0]!)),
    linkFile(path) {
      const folder = parentOf(path)
      const withTests = { key: `go tests ${folder}`, members: () => compiledIn(folder) }
      graph.link(path, path.endsWith('_test.go') ? withTests : packageAt(folder), Link.package)
    },
    // The toolchain passes over names that start with `_` or a dot, and by custom nothing sets the tag `ignore`.
    isRunnable: ({ path, has }) =>
      path.endsWith('_test.go') &&
      !/(?:^|\/)[_.]/.test(below(nearestWith(graph.files, path, ['go.mod']) ?? ROOT, path)) &&
      !has('unbuilt'),
  }
}
