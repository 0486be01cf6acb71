import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { BIN, run } from '../support/cli.js'
import { note } from '../support/notes.js'
import { numberedLines } from '../support/project.js'
import { shop } from '../support/shop.js'

export const CACHE = '.git/repo-context/cache'

const KILL_AT_STEP = fileURLToPath(new URL('kill-at-step.cjs', import.meta.url))

/** A shop with a note, some history and an index of several pages. */
export function largerShop() {
  const project = shop({
    'src/names.ts': numberedLines(600, (n) => `export const name${n.toString(36)}x = 0`),
    ...note('whole-cents', { title: 'Prices are whole cents', paths: ['src/cart'] }),
  })
  project.commit('Round prices sooner', { 'src/clock.ts': 'export const currentTime = () => 1\n' })
  return project
}

/** Between them, these use every cache that needs no server. */
export async function answersOf(project) {
  return [
    await project.context('clear expired sessions and the coupon discount'),
    await project.why('round prices'),
    await project.impact(),
  ]
}

export function freshAnswersOf(project) {
  return answersOf(project.remove(CACHE))
}

export function filesUnder(project, folder) {
  return readdirSync(project.path(folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort()
}

export const temporaryFilesOf = (project) => filesUnder(project, '.').filter((file) => file.endsWith('.tmp'))

/** Runs a command that is killed at one of its steps of writing. If it has fewer, `steps` says how many. */
export async function runKilledAt(project, step, args) {
  const env = { KILL_AT_STEP: String(step) }
  const { code, stderr } = await run(process.execPath, ['-r', KILL_AT_STEP, BIN, ...args], { cwd: project.root, env })
  return { killed: code === null, steps: Number(/^steps: (\d+)/m.exec(stderr)?.[1]) }
}

/** Runs a command that can write no file past `blocks` of 512 bytes. */
export async function runOnFullDisk(project, blocks, args) {
  const limited = ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, BIN, '--json', ...args]
  return JSON.parse((await run('sh', limited, { cwd: project.root })).stdout)
}
