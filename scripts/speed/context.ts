import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { rgPath } from '@vscode/ripgrep'
import { CLI, mediansOf, peakOf, report, ripgrepPass, run } from './timing.js'

const USAGE = 'usage: npm run speed -- --repo DIR --issue FILE [--query "three words here"] [--rounds N]'

const { values: options } = parseArgs({
  options: {
    repo: { type: 'string' },
    issue: { type: 'string' },
    query: { type: 'string', default: 'session cookie expiry' },
    rounds: { type: 'string', default: '11' },
  },
})
if (!options.repo || !options.issue) {
  console.error(USAGE)
  process.exit(2)
}

const { repo, query } = options
const issue = readFileSync(options.issue, 'utf8')
const node = (args: string[], input?: string): number => run(repo, process.execPath, args, input).milliseconds
const forgetIndex = (): number => node([CLI, 'cache', 'clean', '--all'])

const SIDES = {
  'rg -iFc': () => run(repo, rgPath, ripgrepPass(query)).milliseconds,
  'first query': () => (forgetIndex(), node([CLI, 'context', query])),
  'node -e 0': () => node(['-e', '0']),
  'warm query': () => node([CLI, 'context', query]),
  'warm issue': () => node([CLI, 'context', '-'], issue),
}
type Side = keyof typeof SIDES

const TARGETS: [side: Side, against: Side, most: number][] = [
  ['warm query', 'node -e 0', 7],
  ['warm issue', 'node -e 0', 11],
  ['first query', 'rg -iFc', 30],
]
const MOST_MEGABYTES = 400

const median = mediansOf(SIDES, Number(options.rounds))

forgetIndex()
const megabytes = peakOf(repo, process.execPath, [CLI, 'context', '--', issue])

const rows: { measure: string; result: string; target: string; met: boolean }[] = TARGETS.map(
  ([side, against, most]) => ({
    measure: side,
    result: `${median(side).toFixed(0)} ms, ${(median(side) / median(against)).toFixed(1)} times ${against} (${median(against).toFixed(0)} ms)`,
    target: `${most} times`,
    met: median(side) <= most * median(against),
  }),
)
rows.push({
  measure: 'peak memory',
  result: `${megabytes.toFixed(0)} MB`,
  target: `${MOST_MEGABYTES} MB`,
  met: megabytes < MOST_MEGABYTES,
})
report(rows)
