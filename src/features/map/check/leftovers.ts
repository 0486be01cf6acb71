import type { Problem } from '../../../output/problems.js'
import type { JsonPath } from '../../../repo/config/json-document.js'
import type { LoadedConfig } from '../../../repo/config/load.js'
import { warningAt } from '../../../repo/config/problems.js'
import { nameOf } from '../../../repo/config/validate.js'
import type { Listing } from '../../../repo/files/listing.js'
import { ROOT } from '../../../util/paths.js'
import { didYouMean } from '../../../util/suggest.js'
import type { AuthoredMap } from '../format/authored.js'
import type { ResolvedMap } from '../model/resolved-map.js'

/** Domains that own nothing, or that claim what another has claimed. */
export function domainProblems({ map, references, placeOf }: AuthoredMap): Problem[] {
  const empty = map.domains.flatMap(({ id, boundaries }, at) =>
    boundaries.length > 0
      ? []
      : warningAt(
          'empty_domain',
          placeOf(['domains', at]),
          `The domain ${id} has no boundary.`,
          'Give it one, or remove it.',
        ),
  )
  const owners = new Map<string, string>()
  const shared = references.flatMap(({ kind, path, owner, at }) => {
    if (kind !== 'boundary' && kind !== 'workspace') return []
    const first = owners.get(kind + path) ?? owners.set(kind + path, owner).get(kind + path)!
    const message = `${path} is the ${kind === 'boundary' ? kind : 'folder'} of both ${first} and ${owner}.`
    return first === owner ? [] : warningAt('shared_boundary', placeOf(at), message, 'Narrow or remove one of the two.')
  })
  return [...empty, ...shared]
}

/** Workspaces and landmarks that lie in another domain than the one that lists them. A landmark may be a doc elsewhere. */
export function strayProblems(
  resolvedMap: ResolvedMap,
  { references, placeOf }: AuthoredMap,
  listing: Listing,
): Problem[] {
  return references.flatMap(({ kind, path, owner, at }) => {
    const isInWorkspace = kind === 'landmark' && (resolvedMap.workspaceOf(path)?.path ?? ROOT) !== ROOT
    const stated = resolvedMap.domainNamed(
      kind === 'workspace' ? (resolvedMap.workspaceNamed(owner)?.domain ?? '') : isInWorkspace ? owner : '',
    )
    const actual = stated && listing.has(path) ? resolvedMap.domainIndex.domainOf(path) : undefined
    if (!stated || !actual || resolvedMap.domainIndex.touches(stated, path)) return []
    const message = `The ${kind} ${path} is listed under ${stated.id}, but lies in the domain ${actual.id}.`
    return warningAt('outside_domain', placeOf(at), message, `List it under ${actual.id}, or correct the boundaries.`)
  })
}

/** Test commands under an id that the map does not have would never run. */
export function configIdProblems({ config, placeOf }: LoadedConfig, { map }: AuthoredMap): Problem[] {
  const { testsByDomain = {}, testsByWorkspace = {}, verificationRules = [] } = config.commands ?? {}
  const use = (kind: 'domain' | 'workspace', id: string, at: JsonPath): Problem[] => {
    const known = map[`${kind}s`]?.map((entry) => entry.id)
    if (!known || known.includes(id)) return []
    const message = `${nameOf(at.slice(0, 2))} names the ${kind} ${id}, which the map does not have.${didYouMean(id, known)}`
    return [warningAt('unknown_id', placeOf(at), message, 'Correct the id, or remove the entry.')]
  }
  return [
    ...Object.keys(testsByDomain).flatMap((id) => use('domain', id, ['commands', 'testsByDomain', id])),
    ...Object.keys(testsByWorkspace).flatMap((id) => use('workspace', id, ['commands', 'testsByWorkspace', id])),
    ...verificationRules.flatMap(({ domains }, rule) =>
      domains.flatMap((id, at) => use('domain', id, ['commands', 'verificationRules', rule, 'domains', at])),
    ),
  ]
}
