import type { FileLocation, Problem } from '../../../output/problems.js'
import type { JsonPath } from '../../../repo/config/json-document.js'
import { errorAt } from '../../../repo/config/problems.js'
import { didYouMean } from '../../../util/suggest.js'
import type { RepoMap } from './types.js'

/** Ids that are given twice, and ids that are used but never given. A missing id is the schema's to report. */
export function idProblems(
  { domains, workspaces = [], flows }: RepoMap,
  placeOf: (at: JsonPath) => FileLocation,
): Problem[] {
  const problems: Problem[] = []
  const idsOf = (kind: string, entries: readonly { id: string }[]): Set<string> => {
    const ids = new Set<string>()
    entries.forEach(({ id }, at) => {
      if (id !== '' && ids.size === ids.add(id).size) {
        const message = `There is already a ${kind} named ${id}.`
        problems.push(errorAt('repeated_id', placeOf([`${kind}s`, at, 'id']), message, 'Rename one, or merge the two.'))
      }
    })
    return ids
  }
  const known = {
    domain: idsOf('domain', domains),
    workspace: idsOf('workspace', workspaces),
    flow: idsOf('flow', flows),
  }
  const use = (kind: keyof typeof known, id: string, at: JsonPath): void => {
    if (id === '' || known[kind].has(id)) return
    const message = `No ${kind} is named ${id}.${didYouMean(id, known[kind])}`
    problems.push(errorAt('unknown_id', placeOf(at), message, `Correct the id, or add that ${kind}.`))
  }
  domains.forEach(({ dependsOn = [] }, at) =>
    dependsOn.forEach((id, edge) => use('domain', id, ['domains', at, 'dependsOn', edge])),
  )
  workspaces.forEach(({ domain, dependsOn }, at) => {
    use('domain', domain, ['workspaces', at, 'domain'])
    dependsOn.forEach((id, edge) => use('workspace', id, ['workspaces', at, 'dependsOn', edge]))
  })
  return problems
}
