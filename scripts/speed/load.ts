import { readFileSync, writeFileSync } from 'node:fs'
import type { Connection, Memory } from './connections.js'

export interface Load {
  errors: number
  /** Answers that lack the edit made just before the request, or still hold the one before it. */
  stale: number
  edits: number
  perSecond: number
  /** After each fifth of the requests. */
  memory: Memory[]
}

const STAGES = 5
const QUESTIONS = [
  'clear the cache',
  'parse a date from text',
  'validate an email address',
  'retry a failed connection',
]

/** A client for each Python file. Before every other request it rewrites a function there, and then asks for it. */
export async function underLoad(connection: Connection, files: readonly string[], requests: number): Promise<Load> {
  const originals = files.map((file) => readFileSync(file, 'utf8'))
  const load: Load = { errors: 0, stale: 0, edits: 0, perSecond: 0, memory: [] }
  const request = async (client: number, turn: number): Promise<void> => {
    if ((client + turn) % 2 === 0) {
      await connection.ask(QUESTIONS[(turn >> 1) % QUESTIONS.length]!)
      return
    }
    // A new name each time, which only a fresh index knows; the length stays, so the file's size tells nothing.
    const nameAt = (at: number): string => `probe${client}x${String(at + 2).padStart(4, '0')}z`
    writeFileSync(files[client]!, `${originals[client]!}\n\ndef ${nameAt(turn)}():\n    pass\n`)
    load.edits++
    const answer = await connection.ask(nameAt(turn))
    if (!answer.includes(`def ${nameAt(turn)}()`) || answer.includes(nameAt(turn - 2))) load.stale++
  }
  const turns = requests / STAGES / files.length
  const start = performance.now()
  for (let stage = 0; stage < STAGES; stage++) {
    await Promise.all(
      files.map(async (_, client) => {
        for (let turn = stage * turns; turn < (stage + 1) * turns; turn++)
          await request(client, turn).catch((error: unknown) => {
            load.errors++
            console.error(error)
          })
      }),
    )
    load.memory.push(await connection.memory())
  }
  files.forEach((file, client) => writeFileSync(file, originals[client]!))
  return { ...load, perSecond: (1000 * requests) / (performance.now() - start) }
}
