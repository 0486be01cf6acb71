import { conventionFor, dialectOf, ECOSYSTEMS, isCode } from '../../languages/lookup.js'
import { hasListedName } from '../../languages/shared/ecosystem.js'
import type { Language } from '../../languages/shared/language.js'
import { baseNameOf } from '../../util/paths.js'
import { escapeRegExp } from '../../util/text.js'

const LOCKFILE = /[.-]lock(?:\.\w+|b|file)?$/i

/** Formats that are made for text, whether or not a scanner reads them. */
const MARKED_UP = /\.(?:adoc|asciidoc|rdoc|org|tex|pod|[1-8])$/i
const LICENCE = /^(?:licen[cs]e|copying)(?:[.-]|$)/i
const USUAL_PROSE =
  /^(?:readme|change(?:log|s)|history|news|licen[cs]e|copying|notice|authors|contribut(?:ing|ors)|code_of_conduct|security|maintainers|agents|claude)(?:[._-][\w.-]*)?$/i

const STANDS_FOR_FOLDER = /^(?:init|main|lib)$/

/** The names of the manifests that workspaces are read from. */
export const READ_MANIFESTS = ECOSYSTEMS.flatMap(({ manifests, memberLists = [] }) => [...manifests, ...memberLists])

/** Every path of a tree is asked, and one pattern is quicker than the list. */
const READ_MANIFEST = new RegExp(
  READ_MANIFESTS.map((name) =>
    name.startsWith('*') ? `${escapeRegExp(name.slice(1))}$` : `^${escapeRegExp(name)}$`,
  ).join('|'),
)

/** A file that describes a package or lists some. Installed packages are not ours, even where they are committed. */
export function isManifest(path: string): boolean {
  const name = baseNameOf(path)
  return (READ_MANIFEST.test(name) || conventionFor('manifests').test(name)) && !`/${path}`.includes('/node_modules/')
}

/** Whether a file of this name describes a package of the language. */
export function describesPackage({ files, ecosystems = [] }: Language, name: string): boolean {
  return ecosystems.some(({ manifests }) => hasListedName(manifests, name)) || files?.manifests?.test(name) === true
}

export function isLockfile(path: string): boolean {
  const name = baseNameOf(path)
  return (LOCKFILE.test(name) && !isCode(name) && !isProse(name)) || conventionFor('lockfiles').test(name)
}

/** Text for people, by its name. Whether a program also reads it is another question. */
export function isProse(path: string): boolean {
  const name = baseNameOf(path)
  if (isMarkedUp(name)) return true
  if (isCode(name) || isManifest(name) || conventionFor('configs').test(name)) return false
  // In lower case and without an extension, a word such as `history` is as likely the name of a script.
  const isUsual =
    !name.includes('.') && hasUsualProseName(name) && /^(?:[A-Z]|readme|notice|authors|contributing)/.test(name)
  return isUsual || /\.txt$/i.test(name) || LICENCE.test(name)
}

/** Prose in a format that has headings. */
export function isMarkedUp(path: string): boolean {
  return dialectOf(path)?.isProse ?? MARKED_UP.test(path)
}

/** Whether a file is named as the prose that most repositories have, such as `README.md` or `CHANGELOG`. */
export function hasUsualProseName(path: string): boolean {
  return USUAL_PROSE.test(baseNameOf(path))
}

/** A file's name without its extension. `index`, `main` and the like take their folder's. */
export function fileNameOf(path: string): string {
  const parts = path.split('/')
  const name = parts.at(-1)!.replace(/(?<=.)(?:\.d)?\.[^.]*$/, '')
  const folder = parts.at(-2)
  if (!folder || folder === 'src') return name
  return STANDS_FOR_FOLDER.test(name) || conventionFor('folderModules').test(name) ? folder : name
}
