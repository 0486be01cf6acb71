import { createHash } from 'node:crypto'

/** SHA-256 in hex. It is stored in the records of `trust` and `setup`, so it must stay what it is. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex')
}
