import { resolve } from 'node:path'
import { roleOf } from '../../../code/files/roles.js'
import type { Config } from '../../../repo/config/schema.js'
import { cached } from '../../../repo/files/cached.js'
import type { Snapshot } from '../../../repo/files/snapshot.js'
import { pathWithin } from '../../../repo/location/root.js'
import { stringOf, tableAt } from '../../../util/loose-values.js'
import { baseNameOf, childOf, holds, innermost, parentOf, resolveFrom, ROOT } from '../../../util/paths.js'

/**
 * How a file is read. `either` lies in an ADR folder among the notes. A `page` is a README or a template
 * among the notes, and is one only if it says so.
 */
export type NoteForm = 'note' | 'adr' | 'either' | 'page'

export interface NoteLocation {
  path: string
  form: NoteForm
  /** The package that log4brains keeps the ADR for. */
  governs?: string
}

const USUAL_NOTES = 'docs/knowledge'
const SETTINGS = /(?:^|\/)\.(?:adr-dir|log4brains\.ya?ml)$/
const MARKDOWN = /\.(?:md|mdx|markdown)$/i
const ADR_FOLDER =
  /(?:^|\/)(?:\.?adrs?|(?:architectur(?:e|al)[-_])?decision[-_](?:records|log)|architectur(?:e|al)[-_]decisions)\//i

/** A folder of that name alone may hold anything, such as the pages of a site. */
const DECISIONS =
  /(?:^|\/)(?:docs?|documentation|architecture)\/(?:[^/]+\/)?decisions\/|(?:^|\/)decisions\/(?:[^/]+\/)?(?:adr[-_]?)?\d{3,}[-_][^/]*$/i

/** READMEs, indexes and templates. `0007-template-engine.md` is a record all the same. */
const NOT_A_RECORD =
  /(?:^|\/)_?templates?\/[^/]*$|(?:^|\/)(?:[_.][^/]*|(?:readme|index|toc|agents|claude|contributing)\.\w+|(?:(?:m?adr|decision|0+|x+|n+)[-_.])*template[^/]*|\d+[-_](?:adr[-_])?template\.\w+)$/i

const RECORD_AS_FOLDER = /\/(?:adr[-_]?)?\d{3,}[-_](?!template\/)[^/]+\/(?:readme|index)\.md$/i

export function notesFolderOf(root: string, config: Config): string {
  const written = config.knowledge?.path?.replaceAll('\\', '/') ?? USUAL_NOTES
  return (pathWithin(root, resolve(root, written)) ?? written) || ROOT
}

/** The files that are read as notes or ADRs, in order of path. */
export async function findNoteLocations(snapshot: Snapshot, config: Config): Promise<NoteLocation[]> {
  const notesFolder = notesFolderOf(snapshot.root, config)
  const pages: string[] = []
  const settings: string[] = []
  for (const path of snapshot.listing.files.keys()) {
    if (MARKDOWN.test(path)) pages.push(path)
    else if ((path.startsWith('.') || path.includes('/.')) && SETTINGS.test(path) && isOurs(path)) settings.push(path)
  }
  const declared = new Map(settings.length > 0 ? await declaredFolders(snapshot, settings) : [])
  const places: NoteLocation[] = []
  for (const path of pages.sort()) {
    const amongNotes = holds(notesFolder, path)
    const governs = declared.size > 0 ? innermost(declared, path) : undefined
    const amongAdrs = governs !== undefined || isInUsualAdrFolder(path)
    if (!amongNotes && !amongAdrs) continue
    if (NOT_A_RECORD.test(path) && !(amongAdrs && RECORD_AS_FOLDER.test(path))) {
      if (amongNotes) places.push({ path, form: 'page' })
    } else
      places.push({ path, form: amongAdrs ? (amongNotes ? 'either' : 'adr') : 'note', ...(governs && { governs }) })
  }
  return places
}

/** A record that is a folder goes by the folder's name. */
export function recordNameOf(path: string): string {
  return baseNameOf(path.replace(/(?:\/(?:readme|index))?\.\w+$/i, ''))
}

/** Every page of every call is tested, so the usual one is turned down by the first, short expression. */
function isInUsualAdrFolder(path: string): boolean {
  return /adr|decision/i.test(path) && (ADR_FOLDER.test(path) || DECISIONS.test(path)) && isOurs(path)
}

/** Fixtures, examples and vendored code hold the records of other projects. */
function isOurs(path: string): boolean {
  return !['vendored', 'fixture', 'example'].includes(roleOf(childOf(parentOf(path), 'any.json')))
}

/** Each with the package that its records are about; empty for the whole project. */
function declaredFolders(snapshot: Snapshot, settings: string[]): Promise<[folder: string, governs: string][]> {
  return cached(snapshot, 'adr-folders', settings.join('\0'), async (files) => {
    const found: [string, string][] = []
    for (const file of settings) {
      const text = files.text(file) ?? ''
      const from = (written: unknown): string => resolveFrom(parentOf(file), stringOf(written)?.trim() ?? '.')
      if (baseNameOf(file) === '.adr-dir') {
        if (text.trim()) found.push([from(text), ''])
        continue
      }
      const { value } = (await import('../../../repo/config/yaml-document.js')).parseYamlDocument(text)
      const project = tableAt(value, 'project')
      const packages = Array.isArray(project.packages) ? project.packages.map((entry) => tableAt(entry)) : []
      if (project.adrFolder) found.push([from(project.adrFolder), ''])
      for (const { adrFolder, path } of packages) if (adrFolder && path) found.push([from(adrFolder), from(path)])
    }
    return found
  })
}
