import { baseNameOf, holds } from '../../../util/paths.js'
import type { Catalogue } from '../notes/catalogue.js'
import { governing } from '../notes/governing.js'
import { byConfidence, noteLineOf, type Note } from '../notes/note.js'
import type { WhyNote } from './data.js'
import type { PathSubject } from './subject.js'

export function whyNoteOf(note: Note, reason: WhyNote['reason']): WhyNote {
  return { ...noteLineOf(note), summary: note.summary, reason }
}

/** Those that govern the path, then those that speak of it: an ADR has no `paths`. */
export async function notesOnPath(catalogue: Catalogue, { about, path }: PathSubject): Promise<WhyNote[]> {
  const { listing } = catalogue.snapshot
  const governors = new Set(await governing(catalogue, about === 'folder' ? listing.filesIn(path) : [path]))
  const files = [...listing.files.keys()]
  // `index.ts` could be any of them.
  const isOnlyOne = (name: string): boolean => !files.some((file) => file !== path && `/${file}`.endsWith(`/${name}`))
  const means = (name: string): boolean =>
    name === path ||
    (about === 'folder'
      ? path.includes('/') && holds(path, name)
      : baseNameOf(name) === baseNameOf(path) && path.endsWith(`/${name}`) && isOnlyOne(name))
  const mentioning = catalogue.active.filter((note) => !governors.has(note) && note.mentions.some(means))
  return [
    ...[...governors].map((note) => whyNoteOf(note, 'governs')),
    ...mentioning.sort(byConfidence).map((note) => whyNoteOf(note, 'mentions')),
  ]
}
