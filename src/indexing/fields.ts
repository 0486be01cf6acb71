/** Where a term occurs. All fields share one dictionary, where a term's keys lie side by side. */
export const Field = {
  body: 0,
  /** The exact name of a definition, or `Owner.name`. */
  definition: 1,
  /** A term in the name of a definition. */
  symbol: 2,
  /** A term in the folders of the path. */
  folder: 3,
  /** A term in the file's name. */
  name: 4,
} as const

export type Field = (typeof Field)[keyof typeof Field]

/** FNV-1a with a final mix. The index stores only this hash, so it holds none of the repository's text. */
export function termKey(field: Field, term: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  return inField(field, hash ^ (hash >>> 13))
}

/** Turns the key of a body term into that term's key in another field. */
export function inField(field: Field, bodyKey: number): number {
  return bodyKey ^ field
}

const STANDS_FOR_FOLDER = /^(?:index|__init__|mod|init|main|lib)$/

/** A file's name without its extension. `index`, `__init__` and the like take their folder's. */
export function fileNameOf(path: string): string {
  const parts = path.split('/')
  const name = parts.at(-1)!.replace(/(?<=.)(?:\.d)?\.[^.]*$/, '')
  const folder = parts.at(-2)
  if (!folder || !STANDS_FOR_FOLDER.test(name)) return name
  return folder === 'src' ? name : folder
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}
