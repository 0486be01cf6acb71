import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { deserialize, serialize } from 'node:v8'
import { withFrozenTree } from './frozen-tree.js'
import { fitModels } from './models.js'
import { observe, type Observation } from './observe.js'
import { readTasks } from './tasks.js'
import { crossValidate } from './validate.js'
import { worthOfSignals } from './worth.js'
import { writeWeights } from './write-weights.js'

const USAGE = `usage: npm run fit -- TASKS.jsonl... --repos DIR --negatives FILE [options]
  --work DIR   where indexes and signals are kept between runs
  --reuse      take the signals of the last run; for a change to the fit alone
  --worth      also fit without each signal in turn, to say what it is worth
  --write      replace the weights in src/`

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    repos: { type: 'string' },
    negatives: { type: 'string' },
    work: { type: 'string', default: join(tmpdir(), 'repo-context-fit') },
    reuse: { type: 'boolean' },
    worth: { type: 'boolean' },
    write: { type: 'boolean' },
  },
})
const { repos, work } = options
if (!repos || !options.negatives || positionals.length === 0) {
  console.error(USAGE)
  process.exit(2)
}

const negatives = readFileSync(options.negatives, 'utf8').split('\n').filter(Boolean)
const observations: Observation[] = []
const seen = new Set<string>()
mkdirSync(join(work, 'signals'), { recursive: true })
for (const task of readTasks(positionals)) {
  const stored = join(work, 'signals', encodeURIComponent(`${task.set} ${task.id}`))
  if (!options.reuse || !existsSync(stored)) {
    const asked = seen.has(task.repo) || task.fromCommit ? [] : negatives
    writeFileSync(
      stored,
      serialize(await withFrozenTree(task, { repos, work }, (corpus) => observe(corpus, task, asked))),
    )
  }
  seen.add(task.repo)
  observations.push(...(deserialize(readFileSync(stored)) as Observation[]))
}
console.table(crossValidate(observations))

if (options.write) {
  const { files, chunks, topic } = fitModels(observations)
  await writeWeights('src/ranking/file-weights.ts', 'FILE_WEIGHTS', files)
  await writeWeights('src/features/context/packing/chunk-weights.ts', 'CHUNK_WEIGHTS', chunks)
  await writeWeights('src/ranking/topic-weights.ts', 'TOPIC_WEIGHTS', topic)
}

if (options.worth) for (const table of worthOfSignals(observations)) console.table(table)
