import { createHash } from 'node:crypto'

/** SHA-256 in hex. It is stored in the records of `trust` and `setup`, so it must stay what it is. */
export function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex')
}
