import { parseArgs } from 'node:util'
import { roleOf } from '../../src/code/files/roles.js'
import { dialectOf, isCode } from '../../src/languages/lookup.js'
import { parseTask } from '../../src/ranking/task/task.js'
import { cloneOf, git } from './checkout.js'

const USAGE = `usage: npm run fit:commits -- OWNER/NAME... --repos DIR > TASKS.jsonl
Makes tasks of recent commits: the message asks, and the source files that it changed answer.`

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { repos: { type: 'string' } } })
if (!options.repos || positionals.length === 0) {
  console.error(USAGE)
  process.exit(2)
}

const COMMITS = 2000
const OF_EACH_LENGTH = 40
const MOST_FILES = 3
const CHORE = /^(?:chore|docs?|tests?|ci|build|style|release|revert|bump|merge|update|v?\d)/i
const TRAILER = /^[\w-]+-(?:by|id): .*$/gim

for (const repo of positionals) {
  const args = ['log', '--no-merges', '--no-renames', '--name-status', `-${COMMITS}`, '--format=%x01%H%x00%P%x00%B%x00']
  const counts = { long: 0, short: 0 }
  for (const record of git(cloneOf(repo, options.repos), ...args)
    .toString()
    .split('\x01')
    .slice(1)) {
    const [sha, parent, message, changes] = record.split('\0') as [string, string, string, string]
    const source = changes
      .split('\n')
      .map((line) => ({ state: line[0], path: line.slice(2) }))
      .filter(({ path }) => isCode(path) && roleOf(path) === 'source')
    const query = message.replace(TRAILER, '').trim()
    if (!parent || CHORE.test(query) || source.length === 0 || source.length > MOST_FILES) continue
    if (source.some(({ state }) => state !== 'M')) continue
    if (++counts[parseTask(query).long ? 'long' : 'short'] > OF_EACH_LENGTH) continue
    const files = source.map(({ path }) => path)
    console.log(
      JSON.stringify({
        id: sha,
        repo,
        language: dialectOf(files[0]!)!.id,
        clone: repo,
        commit: parent,
        query,
        files,
        fromCommit: true,
      }),
    )
  }
}
