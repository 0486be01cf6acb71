import { tableAt } from '../../util/loose-values.js'
import { baseNameOf, parentOf } from '../../util/paths.js'
import type { LinkedPackage } from '../shared/ecosystem.js'
import { Link, type LinkBuilder, type LinkerFactory, type NamedTarget, type TestCandidate } from '../shared/links.js'
import { behindMissing, guesser } from './guesses.js'
import { isRelative, moduleFile, packageNameOf } from './module-files.js'
import { linkSetup, runnerConfigsOf } from './test-setup.js'

const TEST_NAME = /[._-](?:tests?|spec|cy|e2e|e2e-spec|test-d)\.[cm]?[jt]sx?$/
const HELPER = /setup|util|helper|mock|fixture|data|types/i

export const createLinker: LinkerFactory = (graph, resolve) => {
  const guess = guesser(graph)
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
    linkSetup: (setup) => linkSetup(graph, setup),
    isRunnable,
  }
}

/** Whether a runner would run a file, by the runners' default names and by what the file declares. */
function isRunnable({ path, name, role, isAmongTests, isImported, has }: TestCandidate): boolean {
  if (/\.(?:test|spec)\.[cm]?[jt]sx?$/.test(name) || (has('inline') && role === 'source')) return true
  if (TEST_NAME.test(name)) return has('cases') || (isAmongTests && !isImported)
  if (role !== 'test' || name.endsWith('.d.ts')) return false
  const isNamed = /^tests?[.-]/.test(name) || (/(?:^|\/)__tests__\/[^/]+\.[jt]sx?$/.test(path) && !has('hooks'))
  return has('suite') || (!isImported && (has('cases') || (isNamed && !HELPER.test(name))))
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
