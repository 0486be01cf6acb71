import { appendFileSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { copiesOf } from './copies.js'
import { CLI, mediansOf, peakOf, report, run } from './timing.js'

const USAGE = 'usage: npm run speed:scale -- --repo DIR --issue FILE [--query "three words here"] [--work DIR]'

const { values: options } = parseArgs({
  options: {
    repo: { type: 'string' },
    issue: { type: 'string' },
    query: { type: 'string', default: 'session cookie expiry' },
    work: { type: 'string', default: join(tmpdir(), 'repo-context-scale') },
  },
})
if (!options.repo || !options.issue) {
  console.error(USAGE)
  process.exit(2)
}

const COPIES = 10
const MOST = { buildRatio: 12, megabytes: 1000, statusRatio: 1.6 }

const { query } = options
const issue = readFileSync(options.issue, 'utf8')
const [one, many] = [copiesOf(options.repo, 1, options.work), copiesOf(options.repo, COPIES, options.work)]
const ask = (repo: string, ...args: string[]): number => run(repo, process.execPath, [CLI, ...args]).milliseconds
const forgetIndex = (repo: string): number => ask(repo, 'cache', 'clean', '--all')

const build = mediansOf(
  { one: () => (forgetIndex(one), ask(one, 'index')), many: () => (forgetIndex(many), ask(many, 'index')) },
  3,
)
forgetIndex(many)
const megabytes = peakOf(many, process.execPath, [CLI, 'index'])

const files = run(many, 'git', ['ls-files']).stdout.trimEnd().split('\n')
const edited = files.find((path) => /\.(?:py|[jt]s|go|rs|java)$/.test(path)) ?? files[0]!
const warm = mediansOf(
  {
    status: () => run(many, 'git', ['status']).milliseconds,
    'warm query': () => ask(many, 'context', query),
    'warm issue': () => ask(many, 'context', '--', issue),
  },
  11,
)
const afterEdit = mediansOf({ query: () => (appendFileSync(join(many, edited), '\n'), ask(many, 'context', query)) }, 5)
run(many, 'git', ['checkout', '--', edited])

const besideStatus = (milliseconds: number): string =>
  `${milliseconds.toFixed(0)} ms, ${(milliseconds / warm('status')).toFixed(2)} times git status (${warm('status').toFixed(0)} ms)`
const rows = [
  {
    measure: `build, ${files.length} files`,
    result: `${build('many').toFixed(0)} ms, ${(build('many') / build('one')).toFixed(1)} times one copy (${build('one').toFixed(0)} ms)`,
    target: `${MOST.buildRatio} times`,
    met: build('many') <= MOST.buildRatio * build('one'),
  },
  {
    measure: 'peak memory',
    result: `${megabytes.toFixed(0)} MB`,
    target: `${MOST.megabytes} MB`,
    met: megabytes < MOST.megabytes,
  },
  {
    measure: 'warm query',
    result: besideStatus(warm('warm query')),
    target: `${MOST.statusRatio} times`,
    met: warm('warm query') <= MOST.statusRatio * warm('status'),
  },
  { measure: 'warm issue', result: besideStatus(warm('warm issue')) },
  { measure: 'after one edit', result: besideStatus(afterEdit('query')) },
]
report(rows)
