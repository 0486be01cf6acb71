import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { PACKAGE } from '../support/cli.js'
import { numberedLines, plainFolder, repository } from '../support/project.js'

const NOUNS = ['order', 'cart', 'price', 'user', 'session', 'invoice', 'refund']
const nameOf = (n) => `${NOUNS[n % 7]}Of${n.toString(36)}x`
const manyFiles = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `src/part${n % 40}/${nameOf(n)}.ts`,
      numberedLines(12, (line) => `export function ${nameOf(n * 12 + line)}(${NOUNS[(n + line) % 5]}) {}`),
    ]),
  )

/** Runs `index` as on a machine with so many cores, and counts the threads that it starts. */
async function workersOfIndex(project, cores) {
  const machine = plainFolder({
    'machine.cjs': `require('node:os').availableParallelism = () => ${cores}
      process.on('worker', () => require('node:fs').writeSync(2, 'a worker\\n'))`,
  })
  const { stderr, code } = await project.cli(['index'], {
    env: { NODE_OPTIONS: `--require ${machine.path('machine.cjs')}` },
  })
  expect(code).toBe(0)
  return stderr.split('a worker').length - 1
}

test('an index that threads built together answers as one that a single thread built', async () => {
  const project = repository({ ...manyFiles(2100), 'logo.png': Buffer.from([137, 0, 1]) })
  const tasks = ['refund of a session', ...[1, 9000, 18_000, 25_200].map(nameOf)]
  expect(await workersOfIndex(project, 2)).toBe(0)
  await project.cli(['cache', 'clean', '--all'])
  expect(await workersOfIndex(project, 3)).toBe(1)
  const byThreads = []
  for (const task of tasks) byThreads.push((await project.cliReceipt(['context', task])).data)

  // The worker is of the built program, and leaves the source's index alone.
  const alone = []
  for (const task of tasks) alone.push((await project.context(task)).data)

  expect(alone.map(({ items }) => items.length > 0)).not.toContain(false)
  expect(byThreads).toEqual(alone)
})

test('the built worker takes the files of a job, unless it is of another build', async () => {
  const files = manyFiles(3)
  const project = repository(files)
  const { location } = (await project.cliReceipt(['index'])).data
  const [, built] = /"format":"(\w+)"/.exec(readFileSync(join(project.path(location), 'base'), 'latin1'))
  const pathsIndexedUnder = async (format) => {
    const next = new Int32Array(new SharedArrayBuffer(4))
    const job = { files: Object.keys(files).map((path) => [path, 'key']), takenAt: Date.now(), labels: {}, next }
    const worker = new Worker(join(PACKAGE, 'dist/index-worker.cjs'), {
      workerData: { job, root: project.root, format },
    })
    const segments = []
    await once(
      worker.on('message', (sent) => segments.push(...sent)),
      'exit',
    )
    return Object.keys(files).filter((path) => Buffer.concat(segments).includes(path))
  }

  expect(await pathsIndexedUnder(built)).toEqual(Object.keys(files))
  expect(await pathsIndexedUnder('another')).toEqual([])
})
