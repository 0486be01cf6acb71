import { LineKind } from '../languages/types.js'
import type { Lead, Scene } from './scene.js'

const ENTRY_POINT =
  /(?:^|\/)(?:(?:main|index|cli|app|server|lib|__main__|__init__|Main|Program)\.\w+|\w+Application\.(?:java|kt))$/

const MOST_ENTRY_POINTS = 3
const MOST_PRINCIPAL_FILES = 6
const MOST_EXPORT_LINES = 12

/** Enough for the outer definitions in an outline, and too little for their members. */
const PRINCIPAL_WEIGHT = 0.04

/** The shallowest of the files that are named as a program or a library starts. */
export function entryPoints(scene: Scene, paths: readonly string[], weight: number): Lead[] {
  const depthOf = (path: string): number => path.split('/').filter((part) => !/^(?:src|lib|bin|cmd)$/.test(part)).length
  const named = paths
    .filter((path) => ENTRY_POINT.test(path) && scene.corpus.index.fileLengths[scene.corpus.index.fileOf(path)!]! > 0)
    .sort((a, b) => depthOf(a) - depthOf(b))
  return named
    .filter((path) => depthOf(path) === depthOf(named[0]!))
    .slice(0, MOST_ENTRY_POINTS)
    .map((path): Lead => {
      const lead: Lead = { path, reasons: ['landmark'], weight, standing: 'listed' }
      const { definitions, lineKinds } = scene.open(path).outline
      if (definitions.length > 1) return lead
      // A file that only passes on names has no outline, and its first statements tell what it is.
      const start = lineKinds.findIndex((kind) => kind === LineKind.code || kind === LineKind.import) + 1 || 1
      return { ...lead, shows: 'source', ranges: [{ start, end: start + MOST_EXPORT_LINES - 1 }] }
    })
}

/** The files that define most and change most often: where the work in a project is done. */
export function principalFiles(scene: Scene, paths: readonly string[]): Lead[] {
  const { index, history } = scene.corpus
  const commits = new Map<string | undefined, number>()
  for (const changed of history.changes)
    commits.set(history.paths[changed], (commits.get(history.paths[changed]) ?? 0) + 1)
  return paths
    .map((path) => ({
      path,
      score: Math.log1p(index.definitionCounts[index.fileOf(path)!]!) * Math.log(2 + (commits.get(path) ?? 0)),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_PRINCIPAL_FILES)
    .map(({ path }) => ({ path, reasons: ['landmark'], weight: PRINCIPAL_WEIGHT, standing: 'listed' }))
}
