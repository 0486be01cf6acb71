import type { Repository } from '../../config/repository.js'
import type { Progress } from '../../indexing/refresh.js'
import { withIndex, type Tree } from '../../indexing/with-index.js'
import { Atlas } from '../../map/atlas.js'
import { overviewOf } from '../../map/overview.js'
import { usableMap } from '../../map/usable.js'
import type { Asker } from '../../map/with-map.js'
import { shortened } from '../../receipt/clip.js'
import type { Evidence } from '../../receipt/receipt.js'
import { linesOf } from '../../repo/never-shown/present.js'
import type { Snapshot } from '../../repo/snapshot.js'
import { visibleLines } from '../markdown.js'
import { Catalogue } from '../notes/catalogue.js'
import { governing } from '../notes/governing.js'
import { Inbox } from '../notes/inbox.js'
import type { Note } from '../notes/note.js'
import type { BriefData, Material } from './data.js'
import { focusOf } from './focus.js'
import { rulesFor } from './rule-files.js'
import { moduleSection, noteSections, proseLines, ruleSections, stateSection } from './sections.js'
import { gitStateOf } from './state.js'

/** All that a brief could say, before the budget is applied. */
export interface Gathered {
  snapshot: Snapshot
  header: Omit<BriefData, 'sections' | 'omitted'>
  materials: Material[]
  evidence: Evidence[]
  warnings: string[]
}

const MOST_BY_WORDS = 8

/** It opens a session, so it waits for the index only when there are words to rank notes by. */
export async function gatherBrief(
  { repository, onProgress }: Asker,
  written: readonly string[],
  tokens: number,
): Promise<Gathered> {
  const { config, workTree } = repository
  const [tree, [state, map, adapted]] = await repository.lookWhile(() =>
    Promise.all([gitStateOf(workTree), usableMap(repository), adapterSections(repository, written, tokens)]),
  )
  const snapshot = await tree.snapshot
  const focus = await focusOf(repository, snapshot, written)
  const catalogue = await Catalogue.open(snapshot, config)
  const atlas = await Atlas.open(repository, snapshot, map.authored)
  const { description, stack, commands } = await overviewOf(snapshot, atlas.layout)
  const governors = focus.files.length > 0 ? await governing(catalogue, focus.files) : []
  const ranksWords = focus.words !== '' && catalogue.active.length > 0
  const matching = ranksWords ? await notesOn(tree, catalogue, focus.words, onProgress) : []
  const [focused, ...notes] = noteSections(catalogue.active, [...new Set([...governors, ...matching])], config, tokens)
  const materials = [
    focused,
    ...ruleSections(await rulesFor(snapshot, focus.files), focus.words),
    ...notes,
    moduleSection(atlas, snapshot.listing, focus.firstFiles, config),
    ...adapted.materials,
    stateSection(snapshot.listing, state, new Inbox(repository).candidates().length),
  ]
  const used = { index: ranksWords, map: true, history: state.commits.length > 0, notes: catalogue.active.length > 0 }
  return {
    snapshot,
    header: {
      project: shortened(atlas.layout.name, 100),
      branch: state.branch,
      ...(description && { about: description }),
      stack: [...stack.languages, ...stack.tools],
      commands,
    },
    materials: materials.filter(({ lines }) => lines.length > 0),
    evidence: (Object.keys(used) as (keyof typeof used)[]).filter((kind) => used[kind]),
    warnings: [...map.warnings, ...catalogue.warnings(), ...adapted.warnings],
  }
}

async function notesOn(
  tree: Tree,
  catalogue: Catalogue,
  words: string,
  onProgress: Progress | undefined,
): Promise<Note[]> {
  const [{ Relevance }, { notesByWords }, { parseTask }] = await Promise.all([
    import('../recall/relevance.js'),
    import('../recall/rank-notes.js'),
    import('../../retrieval/task/task.js'),
  ])
  const ranked = await withIndex(
    tree,
    (indexed) => notesByWords(catalogue, new Relevance(indexed, parseTask(words))),
    onProgress,
  )
  return ranked.slice(0, MOST_BY_WORDS).map(({ note }) => note)
}

async function adapterSections(
  repository: Repository,
  focus: readonly string[],
  tokens: number,
): Promise<{ materials: Material[]; warnings: string[] }> {
  if (!repository.config.adapters) return { materials: [], warnings: [] }
  const { askAdapters } = await import('../outside/adapters.js')
  const { replies, warnings } = await askAdapters(repository, 'brief', {
    focus: [...focus],
    budget: Math.floor(tokens / 3),
  })
  const materials = replies.map(({ name, reply }): Material => {
    return {
      kind: 'adapter',
      title: name,
      lines: proseLines(visibleLines(linesOf(reply.text))),
      weight: 1,
      isProse: true,
    }
  })
  return { materials, warnings }
}
