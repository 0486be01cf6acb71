import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { WhyData } from '../../src/features/knowledge/why/data.js'
import { CLI } from '../speed/timing.js'
import { outputOf, scattered, sourceFilesOf, stop } from './common.js'

const USAGE = 'usage: npm run verify:why -- REPOSITORY COUNT'
const RANGE_LINES = 15

const [repository, count] = process.argv.slice(2)
if (!repository || !Number(count)) stop(USAGE)

const textOf = (path: string): string =>
  existsSync(join(repository, path)) ? readFileSync(join(repository, path), 'utf8') : ''
const ignored = textOf('.git-blame-ignore-revs')
const lengthOf = (path: string): number => textOf(path).split('\n').length - 1
const files = sourceFilesOf(repository, /\.(?:py|[jt]s|go|rs|java)$/).filter(
  (path) => lengthOf(path) >= 2 * RANGE_LINES,
)
const totals = { ranges: 0, same: 0, commits: 0, ignored: 0, 'from before a move': 0 }
for (const path of scattered(files).slice(0, Number(count))) {
  const start = lengthOf(path) >> 1
  const end = start + RANGE_LINES - 1
  const logged =
    outputOf(repository, 'git', ['log', `-L${start},${end}:${path}`]).match(/(?<=^commit )[0-9a-f]{40}/gm) ?? []
  const expected = logged.filter((sha) => !ignored.includes(sha))
  const output = outputOf(repository, process.execPath, [
    CLI,
    'why',
    `${path}:${start}-${end}`,
    '--limit',
    '10000',
    '--json',
  ])
  const { commits, hits } = (JSON.parse(output) as { data: WhyData }).data
  const isSame = commits.map(({ sha }) => sha).join() === expected.join()
  if (!isSame) console.log(`${path}:${start}-${end} differs`)
  totals.ranges++
  totals.same += Number(isSame)
  totals.commits += expected.length
  totals.ignored += logged.length - expected.length
  totals['from before a move'] += hits.length
}
console.table(totals)
process.exitCode = totals.ranges > 0 && totals.same === totals.ranges ? 0 : 1
