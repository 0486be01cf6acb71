import { memoised } from '../../util/collections.js'
import { baseNameOf, childOf, endingFinder, parentOf, ROOT } from '../../util/paths.js'
import { DeclaredNames, linkNamesakes } from '../shared/declared-names.js'
import {
  Link,
  type LinkBuilder,
  type Linker,
  type LinkerFactory,
  type NamedTarget,
  type TestSetup,
} from '../shared/links.js'
import type { Resolver } from '../shared/resolver.js'

/** In an application, routes and views lead from these to code that they do not name. */
const RENDERS =
  /(?:^|\/)(?:app\/(?:controllers|mailers|components)|(?:test|spec)\/(?:controllers|functional|integration|system|requests|features|views|routing|mailers|mailboxes|channels|tasks))\//

export const createLinker: LinkerFactory = (graph, resolve, sources) => {
  const names = new DeclaredNames(graph.resolverInput, sources)
  const endingIn = endingFinder(sources)
  const entriesAt = memoised((home) => sources.filter((path) => parentOf(path) === childOf(home, 'lib')))
  const entriesOf = (path: string): string[] => entriesAt(graph.homeOf(path))
  // A gem may name a constant of one that is built on it, as in `if defined?(Rails)`. That is there only for who loads the other.
  const isOptional: Linker['isOptional'] = (from, { position }, target) =>
    !names.isDependency(from, target) &&
    names.isDependency(target, from) &&
    !graph.isOfTests(from) &&
    graph.writtenImportsOf(from)[position]!.isImplied === true &&
    entriesOf(target).length > 0
  return {
    isOptional,
    // A program may add any folder to the load path.
    guessesFor: (from, { specifier, targets }) =>
      targets.length > 0 || (!specifier.includes('/') && !graph.isOfTests(from))
        ? []
        : endingIn(`${specifier}.rb`).filter(
            (path) => graph.canSee(from, path) && (specifier.includes('/') || graph.isOfTests(path)),
          ),
    linkFile(path) {
      linkNamesakes(graph, names, path)
      for (const imported of graph.importsOf(path))
        for (const target of imported.targets)
          if (isOptional(path, imported, target))
            for (const entry of entriesOf(target)) graph.link(entry, target, Link.guess)
      const home = graph.homeOf(path)
      if (RENDERS.test(path) && graph.under(childOf(home, 'app')).length > 0)
        graph.link(path, graph.productAt(home), Link.starts)
    },
    modulesNamed: (from, name, isPrefix) =>
      isPrefix ? filesStarting(graph, from, name) : required(resolve, from, name),
    moduleAt: (path) => [path, `${path}.rb`].find((each) => graph.isFile(each)),
    linkSetup: (setup) => linkSetup(graph, resolve, sources, setup),
    isRunnable({ path, name, isImported, has }) {
      const isNamed = /_(?:spec|test)\.rb$|^(?:test|spec)_/.test(name)
      if (!name.endsWith('.rb') || (!isNamed && (isImported || /(?:^|\/)spec\//.test(path)))) return false
      if (name.startsWith('spec_')) return has('cases')
      // Other tests load a base class, and give it its cases.
      return isImported && !has('cases') ? false : undefined
    },
  }
}

function required(resolve: Resolver, from: string, name: string): NamedTarget[] {
  return /^\w+\/[\w/]+$/.test(name) ? resolve(from, { specifier: name, line: 1 }).map((path) => [path, Link.name]) : []
}

/** What `require "shop/adapters/#{name}"` may load. */
function filesStarting(graph: LinkBuilder, from: string, start: string): NamedTarget[] {
  if (!/^\w+\//.test(start) || !graph.hintsOf(from).traits.includes('loads')) return []
  return [graph.homeOf(from), ...graph.resolverInput.packages.map(({ path }) => path)].flatMap(
    (home): NamedTarget[] => {
      const prefix = childOf(home, `lib/${start}`)
      const members = graph.under(parentOf(prefix)).filter((path) => path.startsWith(prefix))
      return members.length > 0 ? [[{ key: `required ${prefix}`, members: () => members }, Link.folder]] : []
    },
  )
}

/** What `.rspec` requires, and the initializers, helpers and factories that are loaded by their folder. */
function linkSetup(graph: LinkBuilder, resolve: Resolver, sources: readonly string[], { setUp }: TestSetup): void {
  for (const config of graph.paths.filter((path) => baseNameOf(path) === '.rspec')) {
    const from = childOf(parentOf(config), 'spec/.rspec')
    const required = [...(graph.files.text(config) ?? '').matchAll(/(?<!\S)(?:--require[ =]|-r ?)["']?([\w./-]+)/g)]
    setUp(
      parentOf(from),
      required.flatMap(([, specifier]) => resolve(from, { specifier: specifier!, line: 1 })),
    )
  }
  for (const path of sources) {
    const application = /^(?:(.*)\/)?config\/initializers\//.exec(path)
    if (application && !graph.isOfTests(path)) setUp(application[1] ?? ROOT, [path])
    const folder = /^((?:.*\/)?(?:spec|test))\/(?:factories|fabricators|support)(?:\/|\.rb$)/.exec(path)?.[1]
    const isLoaded = (): boolean => /factories|fabricators/.test(path) || folder!.endsWith('spec')
    if (folder !== undefined && isLoaded()) setUp(folder, [path])
  }
}
