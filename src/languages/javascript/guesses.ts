import { isBuiltin } from 'node:module'
import { groupedBy, memoised } from '../../util/collections.js'
import {
  baseNameOf,
  below,
  childOf,
  endingFinder,
  innermost,
  parentOf,
  resolveFrom,
  upwardFrom,
} from '../../util/paths.js'
import { escapeRegExp } from '../../util/text.js'
import type { Group, LinkBuilder, LinkTarget } from '../shared/links.js'
import { dependencyFinder } from './modules/dependencies.js'
import { isInBuild, isRelative, moduleFile, packageNameOf } from './modules/module-files.js'
import { isRunnerConfig } from './tests/setup.js'

type Guess = (from: string, specifier: string) => LinkTarget[]

const ALIAS_MARK = /^[@~$#]/

/** Where an import that does not resolve may still lead, through an alias, a build or a changed search path. */
export function guesser(graph: LinkBuilder): Guess {
  const byAlias = aliasGuesser(graph)
  const endingIn = endingFinder(graph.paths, stemOf)
  /** Narrows files to those of the importer's workspace, where it has any. */
  const nearest = (from: string, found: string[]): string[] => {
    const own = found.filter((path) => graph.homeOf(path) === graph.homeOf(from))
    return own.length > 0 ? own : found
  }
  const declaredIn = dependencyFinder(graph.resolverInput)

  return (from, specifier) => {
    if (isRelative(specifier)) return behindMissing(graph, resolveFrom(parentOf(from), specifier))
    if (isBuiltin(specifier) || specifier.includes(':')) return []
    const aliased = byAlias(from, specifier)
    if (declaredIn(parentOf(from)).has(packageNameOf(specifier)))
      return aliased.filter((target) => typeof target === 'string')
    if (typeof aliased[0] === 'string') return aliased
    const whole = stemOf(specifier.replace(/\?.*/, '')).replace(/^[@~$#]?\/?/, '')
    const endings = ALIAS_MARK.test(specifier) ? [whole, whole.slice(whole.indexOf('/') + 1)] : [whole]
    const isVisible = (path: string): boolean => graph.roleOf(path) !== 'fixture' || graph.isOfTests(from)
    const alike = endings.map((ending) => endingIn(ending).filter(isVisible)).find(({ length }) => length > 0)
    return alike ? nearest(from, alike) : aliased
  }
}

/** What stands behind a path that is not listed: the code that it is built from, or whatever a symlink leads to. */
export function behindMissing(graph: LinkBuilder, path: string): Group[] {
  if (path.startsWith('../')) return []
  if (innermost(graph.leftOut, path) === 'symlink' || isLinkedModule(graph, path)) return [graph.wholeProduct()]
  const home = graph.homeOf(path)
  return path === home || isInBuild(below(home, path)) ? [graph.productAt(home)] : []
}

function isLinkedModule({ leftOut }: LinkBuilder, path: string): boolean {
  return ['.js', '.ts', '.tsx', '.jsx'].some((ending) => leftOut.get(path + ending) === 'symlink')
}

/** A path as an import would spell it. */
function stemOf(path: string): string {
  return path.replace(/(?:\/index)?\.[cm]?[jt]sx?$/, '')
}

/** A config is a program, so this only looks for the name as a key, and for the next string after it. */
function aliasGuesser(graph: LinkBuilder): (from: string, specifier: string) => LinkTarget[] {
  const isConfig = (path: string): boolean =>
    isRunnerConfig(path) || /^(?:package\.json|webpack\..*js)$/.test(baseNameOf(path))
  let byFolder: Map<string, string[]> | undefined
  const aliasesIn = memoised((folder) => {
    const configs = (byFolder ??= groupedBy(graph.paths.filter(isConfig), parentOf)).get(folder) ?? []
    return configs
      .map((config) => /\b(?:alias|moduleNameMapper)\b[^]{0,4000}/.exec(graph.files.text(config) ?? '')?.[0] ?? '')
      .join('')
  })
  const guessIn = memoised((key): LinkTarget[] => {
    const [folder, specifier] = key.split('\0') as [string, string]
    for (const name of new Set([specifier, packageNameOf(specifier), specifier.split('/')[0]!])) {
      const entry = new RegExp(
        `[\\s{,"'^]${escapeRegExp(name)}(?:[$/(\\\\][^\\s"']{0,20})?["']?\\s?[:,][^"'\`\\n]{0,80}(?:["'\`]([^"'\`]*))?`,
      )
      const found = entry.exec(aliasesIn(folder))
      if (!found) continue
      const place = resolveFrom(folder, (found[1] ?? '').replace(/^<rootDir>|\$1.*/g, '').replace(/^\//, ''))
      const file = moduleFile(resolveFrom(place, `.${specifier.slice(name.length)}`), (path) => graph.isFile(path))
      return [file ?? graph.productAt(graph.homeOf(childOf(folder, 'any')))]
    }
    return []
  })
  return (from, specifier) =>
    upwardFrom(parentOf(from))
      .filter(aliasesIn)
      .flatMap((folder) => guessIn(`${folder}\0${specifier}`))
}
