import { isBuiltin } from 'node:module'
import { tableAt } from '../../config/loose.js'
import { baseNameOf, below, childOf, innermost, parentOf, resolveFrom, ROOT, upwardFrom } from '../../repo/folders.js'
import { groupedBy } from '../../repo/grouped.js'
import { memoised } from '../../repo/memoised.js'
import { isInBuild, isRelative, packageNameOf } from '../javascript-files.js'
import { aliasGuesser } from './aliases.js'
import type { Draft, Group } from './draft.js'

type Guess = (from: string, specifier: string) => (string | Group)[]

const SECTIONS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies']
const ALIAS_MARK = /^[@~$#]/

/** Where an import that does not resolve may still lead, through an alias, a build or a changed search path. */
export function guesser(draft: Draft): Guess {
  const byAlias = aliasGuesser(draft)
  let byLastPart: Map<string, string[]> | undefined
  const endingIn = memoised((ending) =>
    ((byLastPart ??= groupedBy(draft.paths, (path) => baseNameOf(stemOf(path)))).get(baseNameOf(ending)) ?? []).filter(
      (path) => `/${stemOf(path)}`.endsWith(`/${ending}`),
    ),
  )
  /** Those of the same workspace, where it has any. */
  const nearest = (from: string, found: string[]): string[] => {
    const own = found.filter((path) => draft.homeOf(path) === draft.homeOf(from))
    return own.length > 0 ? own : found
  }
  const declaredIn = memoised((folder): Set<string> => {
    const manifests = upwardFrom(folder).map((above) => draft.graph.sources.json(childOf(above, 'package.json')))
    return new Set(manifests.flatMap((json) => SECTIONS.flatMap((section) => Object.keys(tableAt(json, section)))))
  })

  const inJavascript: Guess = (from, specifier) => {
    if (isRelative(specifier)) return behindMissing(draft, resolveFrom(parentOf(from), specifier))
    if (isBuiltin(specifier) || specifier.includes(':')) return []
    const aliased = byAlias(from, specifier)
    if (declaredIn(parentOf(from)).has(packageNameOf(specifier)))
      return aliased.filter((target) => typeof target === 'string')
    if (typeof aliased[0] === 'string') return aliased
    const whole = stemOf(specifier.replace(/\?.*/, '')).replace(/^[@~$#]?\/?/, '')
    const endings = ALIAS_MARK.test(specifier) ? [whole, whole.slice(whole.indexOf('/') + 1)] : [whole]
    const isVisible = (path: string): boolean => draft.roleOf(path) !== 'fixture' || draft.isOfTests(from)
    const alike = endings.map((ending) => endingIn(ending).filter(isVisible)).find(({ length }) => length > 0)
    return alike ? nearest(from, alike) : aliased
  }
  // A module inside a package is never found by its last names alone, so `import json` is not our `web/json.py`.
  const inPython = memoised((specifier) => {
    const ending = specifier.replaceAll('.', '/')
    const startOf = (path: string): string => stemOf(path).slice(0, -ending.length - 1) || ROOT
    return endingIn(ending).filter(
      (path) => path.endsWith('.py') && !draft.isFile(childOf(startOf(path), '__init__.py')),
    )
  })
  return (from, specifier) => {
    const system = draft.systemOf(from)
    if (system === 'javascript') return inJavascript(from, specifier)
    if (system !== 'python' || specifier.startsWith('.')) return []
    return inPython(specifier).filter((path) => draft.canSee(from, path))
  }
}

/** What stands behind a path that is not listed: the code that it is built from, or whatever a symlink leads to. */
export function behindMissing(draft: Draft, path: string): Group[] {
  if (path.startsWith('../')) return []
  if (innermost(draft.ground.snapshot.listing.leftOut, path) === 'symlink' || isLinkedModule(draft, path))
    return [draft.wholeProduct()]
  const home = draft.homeOf(path)
  return path === home || isInBuild(below(home, path)) ? [draft.productAt(home)] : []
}

function isLinkedModule({ ground }: Draft, path: string): boolean {
  return ['.js', '.ts', '.tsx', '.jsx'].some(
    (ending) => ground.snapshot.listing.leftOut.get(path + ending) === 'symlink',
  )
}

/** As an import would spell it. */
function stemOf(path: string): string {
  return path.replace(/(?:\/index|\/__init__)?\.(?:[cm]?[jt]sx?|py)$/, '')
}
