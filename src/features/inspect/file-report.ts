import type { SourceFile } from '../../code/files/source-file.js'
import type { ImportGraph } from '../../code/graph/import-graph.js'
import type { Links } from '../../code/graph/links.js'
import type { IndexedTree } from '../../code/indexed-tree.js'
import { moduleSystemOf } from '../../languages/lookup.js'
import type { Role } from '../../languages/shared/file-roles.js'
import { Link } from '../../languages/shared/links.js'
import { Lists } from '../../output/lists.js'
import { LineKind, type DefinitionKind } from '../../syntax/outline.js'
import { groupedBy } from '../../util/collections.js'
import { parentOf } from '../../util/paths.js'
import { clipLine, LONGEST_LISTED_LINE } from '../../util/text.js'
import type { LoadedMap } from '../map/check/load.js'
import type { Landmark, MapState } from '../map/format/types.js'
import type { PlacedMarker } from '../map/model/markers.js'
import { testsOf, type FileTest } from './file-tests.js'

export interface FileData {
  path: string
  /** What the file is for, by its path: `source`, `test`, `docs` and so on. */
  kind: Role
  lines: number
  domain: string | null
  workspace: string | null
  map: MapState
  /** Present when the map names the file as a landmark. */
  landmark?: Omit<Landmark, 'path'>
  /** The ids of the flows that it is a step of. */
  flows: string[]
  markers: Omit<PlacedMarker, 'path'>[]
  outline: { symbol: string; kind: DefinitionKind; start: number; end: number }[]
  /** `path` is the file, or the folder of a package; absent for what comes from outside. */
  imports: { specifier: string; line: number; path?: string }[]
  /** The files that import it, other than tests. */
  importers: { path: string; line: number }[]
  tests: FileTest[]
  /** How many entries the lists lack in all. */
  omitted: number
}

const SYMBOLS_PER_ENTRY = 4

/** Gives the report for any length of its lists. */
export async function reportsOn(
  file: SourceFile,
  { resolvedMap, markers, state }: LoadedMap,
  indexed: IndexedTree,
): Promise<(limit: number) => FileData> {
  const { path } = file
  const { index } = indexed
  const [links, graph] = [await indexed.links(), await indexed.importGraph()]
  const importers = importersOf(links, path)
  const users = importers.filter((user) => index.roleOf(user.path) !== 'test')
  const isSource = (user: { path: string }): number => Number(index.roleOf(user.path) === 'source')
  const imports = importsOf(file, graph)
  const tests =
    index.roleOf(path) === 'test'
      ? []
      : testsOf(
          path,
          importers.map((user) => user.path).filter((user) => index.roleOf(user) === 'test'),
          indexed,
        )
  const landmark = resolvedMap.domains.flatMap(({ landmarks }) => landmarks).find((known) => known.path === path)
  return (limit) => {
    const lists = new Lists(limit)
    // The outer symbols stay, wherever in the file they are.
    const outer = file.outline.definitions.toSorted(
      (a, b) => a.depth - b.depth || Number(a.kind === 'value') - Number(b.kind === 'value'),
    )
    const kept = new Set(lists.bounded(outer, SYMBOLS_PER_ENTRY * limit))
    return {
      path,
      kind: index.roleOf(path),
      lines: file.lines.length,
      domain: resolvedMap.domainIndex.domainOf(path)?.id ?? null,
      workspace: resolvedMap.workspaceOf(path)?.id ?? null,
      map: state,
      ...(landmark && {
        landmark: {
          ...(landmark.role && { role: landmark.role }),
          ...(landmark.description && { description: landmark.description }),
        },
      }),
      flows: lists.bounded(resolvedMap.flows.filter(({ steps }) => steps.includes(path)).map(({ id }) => id)),
      markers: lists
        .bounded(markers.filter((marker) => marker.path === path))
        .map(({ kind, name, line }) => ({ kind, name, line })),
      outline: file.outline.definitions
        .filter((definition) => kept.has(definition))
        .map(({ qualifiedName, kind, start, end }) => ({
          symbol: clipLine(qualifiedName, LONGEST_LISTED_LINE),
          kind,
          start,
          end,
        })),
      imports: lists.bounded(imports),
      importers: lists.bounded(users.toSorted((a, b) => isSource(b) - isSource(a))),
      tests: lists.bounded(tests),
      omitted: lists.omitted,
    }
  }
}

/** Each at its first import of the file. */
function importersOf(links: Links, path: string): FileData['importers'] {
  const found = links
    .dependentsOf(links.nodeOf(path)!, Link.import)
    .sort((a, b) => a.node - b.node || a.importNumber - b.importNumber)
  return found
    .filter(({ node }, at) => node !== found[at - 1]?.node)
    .map((dependent) => ({ path: links.paths[dependent.node]!, line: links.importOf(dependent)!.line }))
}

/** The repository's own files first. In a language whose imports are not resolved, the statements as they stand. */
function importsOf({ path, typedPath, lines, outline }: SourceFile, graph: ImportGraph): FileData['imports'] {
  const shown = (specifier: string): string => clipLine(specifier, LONGEST_LISTED_LINE)
  if (!moduleSystemOf(typedPath))
    return lines.flatMap((text, row) =>
      outline.lineKinds[row] === LineKind.import ? [{ specifier: shown(text.trim()), line: row + 1 }] : [],
    )
  const isOfFolders = (specifier: string): boolean =>
    moduleSystemOf(path)?.importsFolders === true || specifier.endsWith('*')
  const all = graph.importsOf(path).flatMap(({ specifier, line, targets }): FileData['imports'] => {
    const entry = { specifier: shown(specifier), line }
    const places = targets.map((target) => (isOfFolders(specifier) ? parentOf(target) : target))
    return places.length > 0
      ? places.filter((place) => place !== path).map((place) => ({ ...entry, path: place }))
      : [entry]
  })
  const distinct = [...groupedBy(all, (entry) => entry.path ?? `\0${entry.specifier}`).values()].map(
    ([first]) => first!,
  )
  return distinct.sort((a, b) => Number(a.path === undefined) - Number(b.path === undefined))
}
