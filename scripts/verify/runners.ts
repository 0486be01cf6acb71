import { realpathSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { scattered, selectionOf, sourceFilesOf, stop } from './common.js'
import { ORACLES } from './oracles.js'

const USAGE = `usage: npm run verify:runners -- vitest|jest|go REPOSITORY [--files N] [-- VITEST_PROJECTS_OR_JEST_OPTIONS]
The repository's dependencies must be installed.`

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { files: { type: 'string', default: '60' } },
})
const [name = '', folder, ...args] = positionals
const oracle = ORACLES[name] ?? stop(USAGE)
const repository = realpathSync(folder ?? stop(USAGE))

const files = scattered(sourceFilesOf(repository, oracle.sources)).slice(0, Number(options.files))
const { related, all } = oracle.ask(repository, files, args)
const known = new Set(selectionOf(repository, ['.']).tests.map(({ path }) => oracle.unitOf(path)))
const unknown = all.filter((unit) => !known.has(unit))
if (unknown.length > 0) console.log(`NOT KNOWN AS TESTS: ${unknown.join(' ')}`)
const rows = files.map((file, at) => {
  const ours = new Set(selectionOf(repository, [file]).tests.map(({ path }) => oracle.unitOf(path)))
  const missed = related[at]!.filter((unit) => !ours.has(unit))
  if (missed.length > 0) console.log(`MISSED for ${file}: ${missed.join(' ')}`)
  return { theirs: related[at]!.length, ours: all.filter((unit) => ours.has(unit)).length, missed: missed.length }
})

const sum = (some: typeof rows, key: keyof (typeof rows)[number]): number =>
  some.reduce((total, row) => total + row[key], 0)
const answered = rows.filter(({ theirs }) => theirs > 0)
const meansOf = (some: typeof rows): object => ({
  files: some.length,
  theirs: Number((sum(some, 'theirs') / some.length).toFixed(1)),
  ours: Number((sum(some, 'ours') / some.length).toFixed(1)),
  of: all.length,
})
console.table({
  'the runner selects some': meansOf(answered),
  'it selects none': meansOf(rows.filter(({ theirs }) => theirs === 0)),
})
console.log(`recall ${(1 - sum(rows, 'missed') / sum(rows, 'theirs')).toFixed(3)} of ${sum(rows, 'theirs')} selections`)
process.exitCode = answered.length > 0 && unknown.length + sum(rows, 'missed') === 0 ? 0 : 1
