import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { openHttp, openMcp } from './connections.js'
import { underLoad } from './load.js'
import { medianOf, report, run } from './timing.js'

const USAGE =
  'usage: npm run speed:servers -- --repo PYTHON_REPOSITORY --issue FILE [--query "three words here"] [--rounds N]'

const MOST_TIMES_STATUS = 2
const CLIENTS = 20
const REQUESTS = 1000

/** Compiled code and its feedback still settle by a little after the first fifth. */
const MOST_GROWTH = 1.05

const { values: options } = parseArgs({
  options: {
    repo: { type: 'string' },
    issue: { type: 'string' },
    query: { type: 'string', default: 'session cookie expiry' },
    rounds: { type: 'string', default: '31' },
  },
})
if (!options.repo || !options.issue) {
  console.error(USAGE)
  process.exit(2)
}

const rows: { measure: string; result: string; target: string; met: boolean }[] = []
const { query } = options
const issue = readFileSync(options.issue, 'utf8')

// The load edits files, so it gets a clone.
const clone = mkdtempSync(join(tmpdir(), 'repo-context-speed-'))
try {
  run(clone, 'git', ['clone', '--quiet', '--shared', resolve(options.repo), '.'])
  const sources = execFileSync('git', ['ls-files', '*/*.py'], { cwd: clone, encoding: 'utf8' }).trim().split('\n')
  const files = Array.from({ length: CLIENTS }, (_, client) =>
    join(clone, sources[Math.floor((client * sources.length) / CLIENTS)]!),
  )
  await measureCalls(files[0]!)
  await measureLoad(files)
} finally {
  rmSync(clone, { recursive: true, force: true })
}
report(rows)

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

async function measureCalls(edited: string): Promise<void> {
  const started = performance.now()
  const connection = await openMcp(clone)
  const listed = performance.now() - started
  const first = listed + (await timed(() => connection.ask(query)))
  console.log(
    `Without an index, the tools are listed after ${listed.toFixed(0)} ms and the first answer comes after ${first.toFixed(0)} ms.`,
  )
  const sides = {
    'git status': () => run(clone, 'git', ['status']),
    'warm query': () => connection.ask(query),
    'warm issue': () => connection.ask(issue),
    'query after an edit': () => (appendFileSync(edited, '# edited\n'), connection.ask(query)),
    // The edit was too new to be trusted, so this call reads the file again. It is not counted.
    settling: () => connection.ask(query),
  }
  const times = new Map(Object.keys(sides).map((side) => [side, [] as number[]]))
  for (let round = 0; round < Number(options.rounds); round++)
    for (const [side, work] of Object.entries(sides)) times.get(side)!.push(await timed(work))
  await connection.close()
  const status = medianOf(times.get('git status')!)
  for (const side of ['warm query', 'warm issue', 'query after an edit']) {
    const median = medianOf(times.get(side)!)
    const hasTarget = side.startsWith('warm')
    rows.push({
      measure: `mcp, ${side}`,
      result: `${median.toFixed(0)} ms, ${(median / status).toFixed(2)} times git status (${status.toFixed(0)} ms)`,
      target: hasTarget ? `${MOST_TIMES_STATUS} times` : 'none',
      met: !hasTarget || median <= MOST_TIMES_STATUS * status,
    })
  }
}

async function measureLoad(files: string[]): Promise<void> {
  for (const [name, open] of Object.entries({ mcp: openMcp, serve: openHttp })) {
    const connection = await open(clone)
    const { errors, stale, edits, perSecond, memory } = await underLoad(connection, files, REQUESTS).finally(() =>
      connection.close(),
    )
    const series = (kind: 'live' | 'resident'): string => memory.map((each) => each[kind].toFixed(1)).join(', ')
    rows.push(
      {
        measure: `${name}, ${REQUESTS} requests`,
        result: `${errors} errors, ${stale} stale after ${edits} edits, ${perSecond.toFixed(1)} a second`,
        target: '0 and 0',
        met: errors + stale === 0,
      },
      {
        measure: `${name}, MB after each fifth`,
        result: `live ${series('live')}; resident ${series('resident')}`,
        target: `live within ${MOST_GROWTH} times the first`,
        met: memory.at(-1)!.live <= MOST_GROWTH * memory[0]!.live,
      },
    )
  }
}
