import type { JsonPath } from '../../config/json-document.js'
import type { LoadedConfig } from '../../config/load.js'
import { nameOf } from '../../config/validate.js'
import { warningAt, type Problem } from '../../receipt/problems.js'
import { didYouMean } from '../../receipt/suggest.js'
import type { AuthoredMap } from '../authored.js'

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
    if (kind !== 'boundary') return []
    const first = owners.get(path) ?? owners.set(path, owner).get(path)!
    const message = `${path} is a boundary of both ${first} and ${owner}, and its files go to ${first}.`
    return first === owner ? [] : warningAt('shared_boundary', placeOf(at), message, 'Narrow one of the two.')
  })
  return [...empty, ...shared]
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
