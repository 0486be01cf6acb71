import { win32 } from 'node:path'
import { InvalidError, isError, type Problem } from '../../../output/problems.js'
import { documentOf, readDocumentFile, type DocumentFile } from '../../../repo/config/document-file.js'
import type { JsonPath } from '../../../repo/config/json-document.js'
import { errorAt } from '../../../repo/config/problems.js'
import { nameOf, outsideRootProblem } from '../../../repo/config/validate.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { Repository } from '../../../repo/repository.js'
import { memoised } from '../../../util/collections.js'
import { isTable, stringOf, stringsOf, tableAt, type Table } from '../../../util/loose-values.js'
import { holds, resolveFrom, ROOT } from '../../../util/paths.js'
import { idProblems } from './ids.js'
import { hasMap, mapPathOf } from './location.js'
import { mapSchema } from './schema.js'
import type { Domain, Landmark, RepoMap } from './types.js'

/** A path that the map names. */
export interface MapReference {
  kind: 'boundary' | 'landmark' | 'step' | 'workspace'
  path: string
  /** The id of the domain, flow or workspace. */
  owner: string
  at: JsonPath
}

/** As much of a map as can be made out, so that one run can name all that is wrong with it. */
export interface AuthoredMap extends Pick<DocumentFile<unknown>, 'file' | 'text' | 'placeOf' | 'problems'> {
  map: RepoMap
  references: MapReference[]
  /** The file has the form of a map; its ids may still be wrong. */
  isWellFormed: boolean
}

const PUBLISHED = 'schema/map.json'

export function readMap(repository: Repository): AuthoredMap | undefined {
  if (!hasMap(repository)) return undefined
  return interpret(readDocumentFile(repository.root, mapPathOf(repository), mapSchema, PUBLISHED))
}

/** The authored map, or an error, for the commands that a derived map cannot serve. */
export function requireMap(repository: Repository, initCommand: string): AuthoredMap {
  const authored = readMap(repository)
  if (authored) return authored
  const fix = `Run \`${initCommand}\` to write one, or set mapPath to where it is.`
  throw new InvalidError(
    'invalid_map',
    [errorAt('missing_map', { file: mapPathOf(repository), line: 1 }, 'There is no map.', fix)],
    fix,
  )
}

export function parseMap(file: string, text: string): AuthoredMap {
  return interpret(documentOf(file, text, mapSchema, PUBLISHED))
}

/** Throws unless the map is right in itself. Whether it matches the tree is another question. */
export function requireSound(authored: AuthoredMap): AuthoredMap {
  if (!authored.problems.some(isError)) return authored
  const hint = `Correct ${authored.file}. \`context\`, \`search\` and \`read\` work meanwhile.`
  throw new InvalidError('invalid_map', authored.problems, hint)
}

function interpret({ file, text, written, problems: found, placeOf }: DocumentFile<unknown>): AuthoredMap {
  const problems: Problem[] = [...found]
  const references: MapReference[] = []
  // An id comes up once for each edge that leads to it.
  const masked = memoised((written) => maskText(written.toWellFormed()))
  const shown = (value: unknown): string => masked(stringOf(value) ?? '')
  const pathAt = (kind: MapReference['kind'], owner: string, value: unknown, at: JsonPath): string => {
    if (typeof value !== 'string' || value === '') return ''
    const path = resolveFrom(ROOT, value)
    if (win32.isAbsolute(value) || holds('..', path)) problems.push(outsideRootProblem(placeOf(at), at, value))
    else references.push({ kind, path, owner, at })
    return path
  }
  const domainOf = (entry: Table, at: JsonPath): Domain => {
    const id = shown(entry.id)
    if (entry.boundaries === undefined && entry.boundary === undefined)
      problems.push(
        errorAt(
          'schema',
          placeOf(at),
          `${nameOf([...at, 'boundaries'])} is missing`,
          'List the folders of the domain.',
        ),
      )
    const landmarkOf = (value: unknown, place: JsonPath): Landmark => {
      if (!isTable(value)) return { path: pathAt('landmark', id, value, place) }
      const [role, description] = [shown(value.role), shown(value.description)]
      const path = pathAt('landmark', id, value.path, [...place, 'path'])
      return { path, ...(role && { role }), ...(description && { description }) }
    }
    return {
      id,
      description: shown(entry.description),
      aliases: stringsOf(entry.aliases).map(shown),
      boundaries: [
        ...itemsOf(entry, at, 'boundaries').map(([value, place]) => pathAt('boundary', id, value, place)),
        pathAt('boundary', id, entry.boundary, [...at, 'boundary']),
      ].filter(Boolean),
      landmarks: itemsOf(entry, at, 'landmarks').map(([value, place]) => landmarkOf(value, place)),
      // In the older form a domain is its own workspace, so no list means no edges.
      ...((entry.dependsOn ?? entry.boundary) !== undefined && { dependsOn: stringsOf(entry.dependsOn).map(shown) }),
    }
  }
  const entries = <Entry>(key: string, read: (entry: Table, at: JsonPath) => Entry): Entry[] =>
    itemsOf(tableAt(written), [], key).map(([value, at]) => read(tableAt(value), at))
  const workspaces = entries('workspaces', (entry, at) => ({
    id: shown(entry.id),
    path: pathAt('workspace', shown(entry.id), entry.path, [...at, 'path']),
    domain: shown(entry.domain),
    dependsOn: stringsOf(entry.dependsOn).map(shown),
  }))
  const map: RepoMap = {
    acceptedCycles: itemsOf(tableAt(written), [], 'acceptedCycles').map(([group]) => stringsOf(group)),
    domains: entries('domains', domainOf),
    ...(tableAt(written).workspaces !== undefined && { workspaces }),
    flows: entries('flows', (entry, at) => ({
      id: shown(entry.id),
      description: shown(entry.description),
      steps: itemsOf(entry, at, 'steps').map(([value, place]) => pathAt('step', shown(entry.id), value, place)),
    })),
  }
  const isWellFormed = !problems.some(isError)
  return { file, text, placeOf, map, references, isWellFormed, problems: [...problems, ...idProblems(map, placeOf)] }
}

function itemsOf(table: Table, at: JsonPath, key: string): [value: unknown, at: JsonPath][] {
  const list = table[key]
  return Array.isArray(list) ? list.map((value, position) => [value, [...at, key, position]]) : []
}
