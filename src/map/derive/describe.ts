import { sourceFile } from '../../graph/javascript-files.js'
import { roleOf, roleOfFolder, type Role } from '../../indexing/roles.js'
import { isCode } from '../../languages/index.js'
import { baseNameOf, childOf, parentOf } from '../../repo/folders.js'
import type { Files } from '../../repo/remembered.js'
import type { LinkedPackage } from '../../workspaces/types.js'
import { heartOf, subfoldersOf } from './parts.js'
import { aboutModule, aboutReadme, sentenceOf } from './prose.js'

/** A folder that becomes a domain. */
export interface Part {
  folder: string
  /** What it owns; only its source, or else its code, if it has any. */
  files: readonly string[]
  packages: readonly LinkedPackage[]
}

export function partOf(folder: string, owned: readonly string[], packages: readonly LinkedPackage[]): Part {
  const code = roleOfFolder(folder) === 'docs' ? [] : owned.filter(isCode)
  return { folder, files: [code.filter(isSource), code].find(({ length }) => length > 0) ?? owned, packages }
}

export function isSource(path: string): boolean {
  return isCode(path) && roleOf(path) === 'source'
}

const READMES = ['README.md', 'readme.md', 'Readme.md', 'README.rst', 'README.adoc', 'README.txt', 'README']
const ENTRY_POINT = /^(?:index\.[cm]?[jt]sx?|(?:lib|main|mod)\.rs|__init__\.py|main\.\w+|doc\.go)$/
const MOST_GO_FILES = 12

/** With this many files, one sentence does not tell what a part holds. */
const LARGE = 100
const LONGEST_LISTING = 80
const FILLER = /^(?:an?|the|of|for|module|package|project|parent|crate|library)$/

const CONTENTS: Partial<Record<Role, string>> = {
  test: 'tests: ',
  fixture: 'test data: ',
  docs: 'docs: ',
  example: 'examples: ',
  vendored: 'vendored code: ',
}

/** What the folder's manifest or README says of it. */
export function statedAbout(
  files: Files,
  { folder, packages }: Pick<Part, 'folder' | 'packages'>,
  name: string,
): string | undefined {
  const stated = packages.find(({ description }) => description)?.description
  if (stated) return sentenceOf(stated)
  const readme = READMES.map((name) => childOf(folder, name)).find((path) => files.has(path))
  return readme && aboutReadme(files.text(readme) ?? '', name)
}

/** In the project's own words where it has some, else by the largest things in the folder. */
export function descriptionOf(files: Files, part: Part, name: string, entries: readonly string[]): string {
  const { folder, packages } = part
  const contents = CONTENTS[roleOfFolder(folder)]
  // The README among tests or docs says how to run them, and not what they are.
  if (contents && packages.length === 0) return listingOf(part, contents)
  // Any file of a Go package may hold its comment.
  const goFiles = part.files.filter((path) => parentOf(path) === folder && path.endsWith('.go')).slice(0, MOST_GO_FILES)
  const inEntry = (): string | undefined =>
    [...entries, ...goFiles].reduce<string | undefined>(
      (found, path) => found ?? aboutModule(path, files.text(path) ?? ''),
      undefined,
    )
  const stated = statedAbout(files, part, name) ?? inEntry()
  if (stated === undefined) return listingOf(part, contents ?? '')
  const saysTooLittle = part.files.length >= LARGE || (onlyRepeats(stated, folder) && part.files.length > 1)
  return saysTooLittle ? `${stated.replace(/[.!]?$/, '.')} ${listingOf(part, '')}` : stated
}

/** "The rpc module of the project" says no more than the name `rpc` does. */
function onlyRepeats(description: string, folder: string): boolean {
  const words = description.toLowerCase().match(/[\p{L}\d]+/gu) ?? []
  const others = words.filter((word) => !FILLER.test(word) && !folder.toLowerCase().includes(word.replace(/s$/, '')))
  return others.length < Math.min(2, words.length) && !/\p{Lo}/u.test(description)
}

/** Where the manifest says that the code starts, else the files that are named so. */
export function entryPointsOf(files: Files, { folder, files: own, packages }: Part): string[] {
  if (roleOfFolder(folder) in CONTENTS) return []
  const owned = new Set(own)
  const declared = packages.flatMap(({ entries = [] }) =>
    entries.flatMap((entry) => sourceFile(folder, entry, (path) => owned.has(path)) ?? []),
  )
  const homes = [folder, childOf(folder, 'src'), heartOf(folder, own)]
  const named = homes.flatMap((home) =>
    own.filter(
      (path) =>
        parentOf(path) === home &&
        (ENTRY_POINT.test(baseNameOf(path)) || baseNameOf(path) === `${baseNameOf(home)}.go`),
    ),
  )
  return [...new Set([...declared, ...named])].filter((path) => files.text(path)?.trim())
}

function listingOf({ folder, files }: Part, contents: string): string {
  const heart = heartOf(folder, files)
  const folders = [...subfoldersOf(heart, files)].sort(([, a], [, b]) => b.length - a.length).map(([path]) => path)
  const direct = files.filter((path) => parentOf(path) === heart && !ENTRY_POINT.test(baseNameOf(path)))
  // In `rpc/`, `rpc-api` is `api`.
  const prefix = `${baseNameOf(heart)}-`
  const names = [
    ...new Set([...folders.map(baseNameOf), ...direct.map((path) => baseNameOf(path).replace(/(?<=.)\..*/, ''))]),
  ].map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name))
  let length = 0
  const shown = (names.length > 0 ? names : files.map(baseNameOf)).filter(
    (name, at) => (length += name.length + 2) <= LONGEST_LISTING || at === 0,
  )
  const rest = names.length > shown.length ? ` and ${names.length - shown.length} more` : ''
  return `Holds ${contents}${shown.join(', ') || 'no file of its own'}${rest}.`
}
