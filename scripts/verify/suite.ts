import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import type { WrittenCase, WrittenSuite } from '../../src/features/evaluation/suite/schema.js'
import { checkOut, checkoutOf, git } from '../fit/checkout.js'
import { readTasks } from '../fit/tasks.js'

const USAGE = 'usage: npm run verify:suite -- TASKS.jsonl... --only NAME,NAME --repos DIR --negatives FILE --work DIR'

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string' },
    repos: { type: 'string' },
    negatives: { type: 'string' },
    work: { type: 'string' },
  },
})
const { only, repos, work } = options
if (!only || !repos || !work || !options.negatives) {
  console.error(USAGE)
  process.exit(2)
}

const negatives = readFileSync(options.negatives, 'utf8').split('\n').filter(Boolean)
const all = readTasks(positionals)
const suite: WrittenSuite = { version: 1, targets: [] }
for (const name of only.split(',')) {
  const tasks = all.filter(({ repo }) => repo.split('/').at(-1) === name)
  if (tasks.length === 0) throw new Error(`No task is in a repository called ${name}.`)
  await checkOut(tasks[0]!, { repos, work })
  const root = checkoutOf(tasks[0]!, { repos, work })
  const newest = git(root, 'rev-list', '--no-walk', ...tasks.map(({ commit }) => commit))
    .toString()
    .split('\n')[0]
  await checkOut(
    tasks.find(({ commit }) => commit === newest)!,
    { repos, work },
  )
  const cases: WrittenCase[] = [
    ...tasks.map(({ id, query, files, commit }) => ({
      id,
      kind: 'positive' as const,
      query,
      expectedPaths: files,
      commit,
    })),
    ...negatives.map((query, at) => ({ id: `off-topic-${at + 1}`, kind: 'negative' as const, query })),
  ]
  suite.targets.push({ id: name, root, cases })
}
writeFileSync(join(work, 'suite.json'), JSON.stringify(suite))
console.log(join(work, 'suite.json'))
