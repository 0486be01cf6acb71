import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { deserialize, serialize } from 'node:v8'
import { WEIGHTS } from '../../src/ranking/weights.js'
import { fitLeavingOut } from './folds.js'
import { withFrozenTree } from './frozen-tree.js'
import { fitKindWords, wordingsOf } from './kind-words.js'
import { fitConfidence, fitModels, outcomeOf } from './models.js'
import { observe, type Observation } from './observe.js'
import { problemsOf } from './problems.js'
import { readTasks } from './tasks.js'
import { figuresBySet } from './validate.js'
import { worthOfSignals } from './worth.js'
import { writeWeights } from './write-weights.js'

const USAGE = `usage: npm run fit -- TASKS.jsonl... --repos DIR --negatives FILE [options]
  --work DIR   where indexes and signals are kept between runs
  --reuse      take the signals of the last run; for a change to the fit alone
  --worth      also say what each signal is worth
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
const tasks = readTasks(positionals)
const wordings = wordingsOf(tasks, repos)
// Words that had seen a task's own commit would seem to know more than they do.
const kindsFor = fitLeavingOut((accepts) => fitKindWords(wordings.filter(accepts)))

const observations: Observation[] = []
const seen = new Set<string>()
mkdirSync(join(work, 'signals'), { recursive: true })
for (const task of tasks) {
  const stored = join(work, 'signals', encodeURIComponent(`${task.set} ${task.id}`))
  if (!options.reuse || !existsSync(stored)) {
    const asked = seen.has(task.repo) || task.fromCommit ? [] : negatives
    const weights = { ...WEIGHTS, kinds: kindsFor(task) }
    const observed = await withFrozenTree(task, { repos, work }, (corpus) => observe(corpus, task, asked, weights))
    writeFileSync(stored, serialize(observed))
  }
  seen.add(task.repo)
  observations.push(...(deserialize(readFileSync(stored)) as Observation[]))
}

const problems = problemsOf(observations)
const modelsFor = fitLeavingOut((accepts) => fitModels(problems, accepts))
const outcomes = observations.map((one) => outcomeOf(one, modelsFor(one)))
console.table(figuresBySet(outcomes, modelsFor))

if (options.write) {
  const { files, chunks, topic } = fitModels(problems, () => true)
  await writeWeights('src/ranking/file-weights.ts', 'FILE_WEIGHTS', files)
  await writeWeights('src/ranking/chunks/chunk-weights.ts', 'CHUNK_WEIGHTS', chunks)
  await writeWeights('src/ranking/topic-weights.ts', 'TOPIC_WEIGHTS', topic)
  await writeWeights('src/ranking/confidence-weights.ts', 'CONFIDENCE_WEIGHTS', fitConfidence(outcomes))
  await writeWeights('src/ranking/kinds/kind-weights.ts', 'KIND_WEIGHTS', fitKindWords(wordings))
}

if (options.worth) for (const table of worthOfSignals(problems)) console.table(table)
