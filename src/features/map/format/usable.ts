import { isError } from '../../../output/problems.js'
import type { Repository } from '../../../repo/repository.js'
import type { AuthoredMap } from './authored.js'
import { hasMap } from './location.js'

interface UsableMap {
  authored?: AuthoredMap
  warnings: string[]
}

/** The authored map, if it can be used. A broken one must not stop a search or a brief, so it costs only a warning. */
export async function usableMap(repository: Repository): Promise<UsableMap> {
  return ifUsable(hasMap(repository) ? (await import('./authored.js')).readMap(repository) : undefined)
}

export function ifUsable(authored: AuthoredMap | undefined): UsableMap {
  const error = authored?.problems.find(isError)
  if (!error) return { authored, warnings: [] }
  return { warnings: [`The map is broken at ${error.file}:${error.line}, and is not used. \`map check\` says why.`] }
}
