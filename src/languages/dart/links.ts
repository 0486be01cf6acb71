import { groupedBy, memoised } from '../../util/collections.js'
import { baseNameOf, childOf, parentOf, resolveFrom, upwardFrom } from '../../util/paths.js'
import { Link, type LinkerFactory } from '../shared/links.js'
import type { Resolver, ResolverInput } from '../shared/resolver.js'
import { PUBSPEC } from './pub.js'

/** `package:name/a.dart` is `lib/a.dart` of that package. An example or a test package is one too, and no workspace. */
export function createResolver({ paths, isFile, text }: ResolverInput): Resolver {
  const nameAt = memoised((folder) => /^name: *["']?(\w+)/m.exec(text(childOf(folder, PUBSPEC)) ?? '')?.[1])
  const byName = groupedBy(paths.filter((path) => baseNameOf(path) === PUBSPEC).map(parentOf), nameAt)
  return (from, { specifier }) => {
    const [, name, rest] = /^package:(\w+)\/(.+)/.exec(specifier) ?? []
    if (name === undefined)
      return specifier.includes(':') ? [] : [resolveFrom(parentOf(from), specifier)].filter(isFile)
    const homes = byName.get(name) ?? []
    const own = upwardFrom(parentOf(from)).find((folder) => homes.includes(folder))
    return (own === undefined ? homes : [own]).map((home) => resolveFrom(home, `lib/${rest!}`)).filter(isFile)
  }
}

export const createLinker: LinkerFactory = (graph, resolve, sources) => ({
  // A part that names its library, and not its file, sees all of it too.
  linkFile(path) {
    for (const { targets, passesOn } of graph.importsOf(path))
      for (const part of passesOn ? targets : [])
        if (/^part of \w/m.test(graph.writtenImportsOf(part).length === 0 ? (graph.files.text(part) ?? '') : ''))
          graph.link(part, path, Link.package)
  },
  modulesNamed: (from, name) =>
    name.startsWith('package:') ? resolve(from, { specifier: name, line: 1 }).map((path) => [path, Link.name]) : [],
  linkSetup({ setUp }) {
    for (const config of sources.filter((path) => baseNameOf(path) === 'flutter_test_config.dart'))
      setUp(parentOf(config), [config])
  },
  isRunnable: ({ path, name }) => name.endsWith('_test.dart') && /(?:^|\/)(?:integration_)?test\//.test(path),
})
