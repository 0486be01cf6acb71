import { tidied, visibleLines } from '../../../languages/markdown/text.js'
import { isError, located, type Problem } from '../../../output/problems.js'
import { errorAt } from '../../../repo/config/problems.js'
import type { Config } from '../../../repo/config/schema.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { WHY_LEFT_OUT } from '../../../repo/files/user-path.js'
import { maskText } from '../../../repo/redaction/mask.js'
import type { Repository } from '../../../repo/repository.js'
import { groupedBy } from '../../../util/collections.js'
import { linesOf } from '../../../util/lines.js'
import { baseNameOf, depthOf, holds, parentOf, resolveFrom } from '../../../util/paths.js'
import { findNoteLocations, notesFolderOf, recordNameOf, type NoteLocation } from './locations.js'
import { isRetired, isUndecided, type Note } from './note.js'
import { notesAt } from './parsed-cache.js'

const MOST_WARNINGS = 3

/** The notes and ADRs of the tree, with what follows from all of them together. */
export class Catalogue {
  readonly active: Note[]
  /** The notes whose id an earlier note has. They are read by their path. */
  readonly repeats: Note[] = []
  private readonly byId = new Map<string, Note>()
  private byName: Map<string, Note[]> | undefined

  private constructor(
    readonly snapshot: Snapshot,
    /** Where new notes go. */
    readonly folder: string,
    readonly notes: readonly Note[],
    /** What is wrong in single files. */
    readonly problems: readonly Problem[],
  ) {
    this.assignIds()
    for (const note of notes) {
      const { status } = note
      // A note that was never in force replaces nothing; one that was replaced in turn still does.
      if (note.supersedes.length === 0 || isUndecided(status) || status === 'rejected') continue
      for (const old of note.supersedes.flatMap((written) => this.meantBy(note, written) ?? []))
        if (old !== note) Object.assign(old, { active: false, supersededBy: note.id })
    }
    for (const note of notes) if (note.supersededBy && !isRetired(note.status)) note.status = 'superseded'
    this.active = notes.filter(({ active }) => active)
  }

  static async open(snapshot: Snapshot, config: Config, known?: NoteLocation[]): Promise<Catalogue> {
    const places = known ?? (await findNoteLocations(snapshot, config))
    const { notes, problems } = places.length > 0 ? await notesAt(snapshot, places) : { notes: [], problems: [] }
    const folder = notesFolderOf(snapshot.root, config)
    return new Catalogue(snapshot, folder, notes, [...problems, ...hiddenIn(folder, snapshot)])
  }

  /** Opens the catalogue on a new snapshot, for a command that needs none of its own. */
  static async of(repository: Repository): Promise<Catalogue> {
    return Catalogue.open(await repository.takeSnapshot(), repository.config)
  }

  withId(id: string): Note | undefined {
    return this.byId.get(id)
  }

  /** What a note's `supersedes` points to: an id, a link to a file, or the number of an ADR beside it. */
  meantBy(from: Pick<Note, 'path'>, written: string): Note | undefined {
    const byId = this.byId.get(written.replace(/^kx:/, ''))
    if (byId) return byId
    this.byName ??= groupedBy(this.notes, ({ path }) => baseNameOf(path))
    const targets = [resolveFrom(parentOf(from.path), written), written]
    const linked = this.byName.get(baseNameOf(written))?.find(({ path }) => targets.includes(path))
    const number = /^(?:ADR[- ]?)?(\d+)$/i.exec(written)?.[1]
    if (linked || number === undefined) return linked
    const numbered = this.notes.filter(
      ({ adr, path }) => adr && Number(/\d+/.exec(recordNameOf(path))) === Number(number),
    )
    return numbered.length === 1 ? numbered[0] : numbered.find(({ path }) => parentOf(path) === parentOf(from.path))
  }

  /** The whole file, masked. */
  linesOf(path: string): string[] {
    return linesOf(maskText(tidied(this.snapshot.reader.unmaskedText(path))))
  }

  /** Masked, and without its front matter or a heading that repeats its title. */
  bodyOf({ path, bodyRow, title }: Note): string[] {
    const lines = visibleLines(this.linesOf(path).slice(bodyRow))
    return lines[0]?.replace(/^#+ /, '').trim() === title ? visibleLines(lines.slice(1)) : lines
  }

  /** For the notes that could not be loaded. Warnings count against budgets, so there are few. */
  warnings(most = MOST_WARNINGS): string[] {
    const byFile = groupedBy(this.problems.filter(isError), ({ file }) => file)
    const all = [...byFile.values()].map(([problem]) => `A note is skipped: ${located(problem!)}`)
    const rest = all.length > most ? [`Notes skipped in all: ${all.length}. \`note check\` says why.`] : []
    return [...all.slice(0, most), ...rest]
  }

  /** ADRs are numbered folder by folder, so names repeat. The one nearest the root keeps its name, and others go by path. */
  private assignIds(): void {
    const adrs = this.notes.filter(({ adr }) => adr).sort((a, b) => depthOf(a.path) - depthOf(b.path))
    for (const note of [...this.notes.filter(({ adr }) => !adr), ...adrs]) {
      if (note.adr && this.byId.has(note.id)) note.id = note.path.replace(/\.\w+$/, '')
      const isRepeat = this.byId.has(note.id)
      if (isRepeat) this.repeats.push(note)
      else this.byId.set(note.id, note)
      note.ref = isRepeat ? `file:${note.path}` : `kx:${note.id}`
    }
  }
}

/** Notes that the rules on what is read keep from us, which nobody would notice otherwise. */
function hiddenIn(folder: string, { listing }: Snapshot): Problem[] {
  return [...listing.leftOut]
    .filter(
      ([path, reason]) =>
        reason !== 'not_checked_out' && (path === folder || (path.endsWith('.md') && holds(folder, path))),
    )
    .map(([file, reason]) =>
      errorAt(
        'syntax',
        { file, line: 1 },
        `it ${WHY_LEFT_OUT[reason]}`,
        'Keep notes in plain files that are not ignored.',
      ),
    )
}
