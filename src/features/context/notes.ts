import type { IndexedTree } from '../../code/indexed-tree.js'
import type { Config } from '../../repo/config/schema.js'
import { findNoteLocations } from '../knowledge/notes/locations.js'
import { noteLineOf, type Note } from '../knowledge/notes/note.js'
import type { ContextData } from './data.js'
import type { PackCandidate } from './packing/items.js'

export interface GoverningNotes {
  /** The notes that govern any candidate's file. */
  all: readonly Note[]
  /** For the files of a draft answer. Without `isListed` there is room for a count only. */
  of: (
    paths: readonly string[],
    isListed: boolean,
  ) => { data: Pick<ContextData, 'notes' | 'omittedNotes'>; warnings: string[] }
}

/** A line costs about 30 tokens, so notes take at most a sixth of the budget. */
const TOKENS_FOR_A_NOTE = 200

/** Undefined where there are no notes, and then no more of their code is loaded. */
export async function notesGoverning(
  config: Config,
  { snapshot, warnings }: IndexedTree,
  packCandidates: readonly PackCandidate[],
  tokens: number,
): Promise<GoverningNotes | undefined> {
  const places = packCandidates.length > 0 ? await findNoteLocations(snapshot, config) : []
  if (places.length === 0) return undefined
  const [{ Catalogue }, { governing }] = await Promise.all([
    import('../knowledge/notes/catalogue.js'),
    import('../knowledge/notes/governing.js'),
  ])
  const catalogue = await Catalogue.open(snapshot, config, places)
  // A project may have had a folder of that name before it had this tool.
  if (catalogue.notes.some(({ adr }) => !adr)) warnings.push(...catalogue.warnings(1))
  const offered = packCandidates.map(({ file }) => file.path)
  const active = await governing(catalogue, offered)
  const byPath = new Map<string, Note[]>()
  for (const path of offered) byPath.set(path, await governing({ snapshot, active }, [path]))
  const retired = catalogue.notes.filter((note) => !note.active && byPath.has(note.path))
  const of: GoverningNotes['of'] = (paths, isListed) => {
    const governors = [...new Set(paths.flatMap((path) => byPath.get(path)!))]
    const notes = governors.slice(0, isListed ? Math.ceil(tokens / TOKENS_FOR_A_NOTE) : 0).map(noteLineOf)
    return {
      data: {
        ...(notes.length > 0 && { notes }),
        ...(governors.length > notes.length && { omittedNotes: governors.length - notes.length }),
      },
      warnings: retired.flatMap(({ path, status }) => (paths.includes(path) ? [`${path} is ${status}.`] : [])),
    }
  }
  return { all: active, of }
}
