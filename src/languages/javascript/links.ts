import { stringsOf, tableAt } from '../../util/loose-values.js'
import { baseNameOf, parentOf, resolveFrom } from '../../util/paths.js'
import type { LinkedPackage } from '../shared/ecosystem.js'
import { Link, type LinkBuilder, type LinkerFactory, type NamedTarget } from '../shared/links.js'
import { linkAutoImports } from './auto-imports.js'
import { behindMissing, guesser } from './guesses.js'
import { isRelative, moduleFile, packageNameOf, sourceFile } from './modules/module-files.js'
import { runnableFinder } from './tests/runnable.js'
import { linkSetup, runnerConfigsOf } from './tests/setup.js'
import { TestSetups } from './tests/setups.js'

export const createLinker: LinkerFactory = (graph, resolve) => {
  const guess = guesser(graph)
  const setups = new TestSetups(graph.files, graph.paths)
  return {
    guessesFor(from, { specifier, targets }) {
      if (targets.length === 0) return guess(from, specifier)
      // Where the resolver cannot tell the source of an entry, it gives the manifest for the whole package.
      const manifests = /package(?:\.json)?$/.test(specifier)
        ? []
        : targets.filter((target) => baseNameOf(target) === 'package.json')
      return manifests.map((manifest) => graph.productAt(parentOf(manifest)))
    },
    modulesNamed: (from, name, isPrefix) =>
      isPrefix || isRelative(name)
        ? []
        : resolve(from, { specifier: name, line: 1 }).map((target) => [target, Link.name]),
    installedAt(name) {
      const installed = /(?:^|\/)node_modules\/(.+)/.exec(name)?.[1]
      return installed ? installedAs(graph, installed) : []
    },
    moduleAt: (path) => moduleFile(path, (file) => graph.isFile(file)),
    builtFrom(from, written, places) {
      const [source] =
        graph.isOfTests(from) && /\.[cm]?js$/.test(written) ? places.flatMap((path) => behindMissing(graph, path)) : []
      return source ? [[source, Link.guess]] : []
    },
    runnerConfigs: runnerConfigsOf(graph),
    linkSetup(setup) {
      linkAutoImports(graph)
      linkSetup(graph, setups, setup)
    },
    programs: () =>
      graph.resolverInput.packages.flatMap((known) => (known.ecosystem === 'npm' ? programsOf(graph, known) : [])),
    isRunnable: runnableFinder(graph, setups),
  }
}

/** A package manager links the workspaces, and their programs, into `node_modules`. */
function installedAs(graph: LinkBuilder, path: string): NamedTarget[] {
  const { packages, json } = graph.resolverInput
  const program = /^\.bin\/(.+)/.exec(path)?.[1]
  const isMeant = ({ name = '', file }: LinkedPackage): boolean =>
    program === undefined
      ? name === packageNameOf(path)
      : baseNameOf(name) === program || program in tableAt(json(file), 'bin')
  return packages
    .filter((known) => known.ecosystem === 'npm' && isMeant(known))
    .map((known) => [graph.productAt(known.path), Link.guess])
}

/** The files that a package's `bin` and its scripts name. */
function programsOf(graph: LinkBuilder, { path, file }: LinkedPackage): string[] {
  const manifest = graph.resolverInput.json(file)
  const commands = stringsOf([
    manifest?.bin,
    ...Object.values(tableAt(manifest, 'bin')),
    ...Object.values(tableAt(manifest, 'scripts')),
  ])
  return commands
    .flatMap((command) => command.match(/(?<![\w./-])[\w./-]+\.\w+/g) ?? [])
    .flatMap((word) => sourceFile(path, resolveFrom(path, word), (each) => graph.isFile(each)) ?? [])
    .filter((each) => graph.isCode(each) && ['source', 'tooling'].includes(graph.roleOf(each)))
}
