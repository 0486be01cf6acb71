import { parseArgs } from 'node:util'
import { roleOf } from '../../src/code/files/roles.js'
import { kindOf, type Kind } from '../../src/ranking/scoring/kind.js'
import { pastCommits, type PastCommit } from './commit-log.js'

const USAGE = `usage: npm run fit:commits -- OWNER/NAME... --repos DIR > TASKS.jsonl
Makes tasks of recent commits: the message asks, and the source that it changed answers, or else the other files.`

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { repos: { type: 'string' } } })
if (!options.repos || positionals.length === 0) {
  console.error(USAGE)
  process.exit(2)
}

const COMMITS = 1000
const MOST_FILES = 3
const FEWEST_WORDS = 4

/** How many tasks of each kind a repository gives. */
const SHARES: Partial<Record<Kind, number>> = { source: 14, test: 3, docs: 3, ci: 3, config: 3, style: 4 }

const ROUTINE = /^(?:release|revert|bump|merge|prepare|v?\d)|\bv?\d+\.\d+\.\d+/i

/** Tests and docs go along with a change to source, and are not what its message is about. */
function answerOf({ changes }: PastCommit): { kind: Kind; files: string[] } | undefined {
  const kinds = changes.map(({ path }) => kindOf(path, roleOf(path)))
  const kind = kinds.includes('source') ? 'source' : kinds.every((other) => other === kinds[0]) ? kinds[0] : undefined
  const changed = changes.filter((_, at) => kinds[at] === kind)
  if (!kind || changed.length > MOST_FILES || changed.some(({ state }) => state !== 'M')) return undefined
  return { kind, files: changed.map(({ path }) => path) }
}

for (const repo of positionals) {
  const left = { ...SHARES }
  for (const commit of pastCommits(repo, options.repos, COMMITS)) {
    const { sha, parent, message } = commit
    const subject = message.split('\n')[0]!
    const answer = answerOf(commit)
    if (!answer || !left[answer.kind] || ROUTINE.test(subject) || subject.split(' ').length < FEWEST_WORDS) continue
    left[answer.kind]!--
    const task = { id: sha, repo, clone: repo, commit: parent, query: message, files: answer.files }
    console.log(JSON.stringify({ ...task, category: answer.kind, fromCommit: true }))
  }
}
