import { sourceFile } from '../../graph/javascript-files.js'
import type { Role } from '../../indexing/roles.js'
import { baseNameOf, childOf, parentOf } from '../../repo/folders.js'
import type { Files } from '../../repo/remembered.js'
import type { LinkedPackage } from '../../workspaces/types.js'
import { heartOf, roleOfFolder, subfoldersOf } from './parts.js'
import { aboutModule, aboutReadme, sentenceOf } from './prose.js'

/** A folder that becomes a domain. */
export interface Part {
  folder: string
  /** What it owns; its source alone, if it has any. */
  files: readonly string[]
  packages: readonly LinkedPackage[]
}

const READMES = ['README.md', 'readme.md', 'Readme.md', 'README.rst', 'README.adoc', 'README.txt', 'README']
const ENTRY_POINT = /^(?:index\.[cm]?[jt]sx?|(?:lib|main|mod)\.rs|__init__\.py|main\.\w+|doc\.go)$/
const MOST_NAMED = 6

const CONTENTS: Partial<Record<Role, string>> = {
  test: 'tests: ',
  fixture: 'test data: ',
  docs: 'docs: ',
  example: 'examples: ',
  vendored: 'vendored code: ',
}

/** A description that only lists what a folder holds. */
export const LISTING = /^Holds (?:[a-z ]+: )?(?:no file of its own|[^\s,]+(?:, [^\s,]+)*(?: and \d+ more)?)\.$/

/** What the folder's manifest or README says of it. */
export function statedAbout(files: Files, folder: string, packages: readonly LinkedPackage[]): string | undefined {
  const stated = packages.find(({ description }) => description)?.description
  if (stated) return sentenceOf(stated)
  const readme = READMES.map((name) => childOf(folder, name)).find((path) => files.has(path))
  return readme && aboutReadme(files.text(readme) ?? '')
}

/** In the project's own words where it has some, else by the largest things in the folder. */
export function descriptionOf(files: Files, part: Part): string {
  const { folder, packages } = part
  const contents = CONTENTS[roleOfFolder(folder)]
  // The README among tests or docs says how to run them, and not what they are.
  if (contents && !packages.some(({ description }) => description)) return listingOf(part, contents)
  const [entry] = entryPointsOf(files, part)
  return (
    statedAbout(files, folder, packages) ??
    (entry && aboutModule(entry, files.text(entry) ?? '')) ??
    listingOf(part, '')
  )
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
  const names = [
    ...new Set([...folders.map(baseNameOf), ...direct.map((path) => baseNameOf(path).replace(/(?<=.)\..*/, ''))]),
  ]
  const shown = (names.length > 0 ? names : files.map(baseNameOf)).slice(0, MOST_NAMED)
  const rest = names.length > shown.length ? ` and ${names.length - shown.length} more` : ''
  return `Holds ${contents}${shown.join(', ') || 'no file of its own'}${rest}.`
}
