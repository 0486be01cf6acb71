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
