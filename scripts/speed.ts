import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { rgPath } from '@vscode/ripgrep'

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
const cli = resolve(import.meta.dirname, '../bin/repo-context.js')
// Extra certificates add the same delay to every Node start, which would flatter the ratios.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined }

function run(file: string, args: string[], input?: string): { milliseconds: number; stderr: string } {
  const start = performance.now()
  const { status, stderr } = spawnSync(file, args, { cwd: repo, env, input, encoding: 'utf8', maxBuffer: 2 ** 28 })
  if (status !== 0) throw new Error(`${file} ${args.join(' ')} failed: ${stderr}`)
  return { milliseconds: performance.now() - start, stderr }
}

const node = (args: string[], input?: string): number => run(process.execPath, args, input).milliseconds
const forgetIndex = (): number => node([cli, 'cache', 'clean', '--all'])

const SIDES = {
  'rg -iFc': () => run(rgPath, ['-iFc', ...query.split(' ').flatMap((word) => ['-e', word]), '.']).milliseconds,
  'first query': () => (forgetIndex(), node([cli, 'context', query])),
  'node -e 0': () => node(['-e', '0']),
  'warm query': () => node([cli, 'context', query]),
  'warm issue': () => node([cli, 'context', '-'], issue),
}
type Side = keyof typeof SIDES

const TARGETS: [side: Side, against: Side, most: number][] = [
  ['warm query', 'node -e 0', 7],
  ['warm issue', 'node -e 0', 9],
  ['first query', 'rg -iFc', 30],
]
const MOST_MEGABYTES = 400

// The sides take turns, so that a slow moment of the machine falls on all of them. The first round only warms up.
const rounds = Array.from({ length: Number(options.rounds) + 1 }, () =>
  Object.fromEntries(Object.entries(SIDES).map(([side, time]) => [side, time()])),
).slice(1)
const median = (side: Side): number => rounds.map((round) => round[side]!).sort((a, b) => a - b)[rounds.length >> 1]!

forgetIndex()
const reportPeak = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'
const megabytes = Number(run(process.execPath, ['--import', reportPeak, cli, 'context', '-'], issue).stderr) / 1024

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
console.table(rows)
process.exitCode = rows.every(({ met }) => met) ? 0 : 1
