import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { roleOf } from '../../src/code/files/roles.js'
import { findRepositoryReferences, loadRepoContext } from '../../src/index.js'
import { sumOf } from '../../src/util/collections.js'
import { oracleOf, type Oracle } from './references/oracle.js'
import { sampleOf, type Sample } from './references/sample.js'
import { pythonOracle, rustOracle, serverOracle } from './references/servers.js'
import { typescriptOracle } from './references/typescript.js'

const USAGE = `usage: npm run verify:references -- --repo DIR --language typescript|go|python|java|rust|csharp|dart|c [options]
  --count N        how many functions to sample (200)
  --samples FILE   keeps the samples, so that the tooling is asked only once
  --config FILE    for TypeScript, the tsconfig.json to use; for Java, a file that holds the class path
  --peer FILE      codegraph's database of the repository, to score it too; needs sqlite3
  --faults         lists each call that is missed, only possible, or wrong
Python needs pyright-langserver on PATH, Rust rust-analyzer, and C and C++ clangd with a compile_commands.json.`

const { values: options } = parseArgs({
  options: {
    repo: { type: 'string' },
    language: { type: 'string', default: '' },
    count: { type: 'string', default: '200' },
    samples: { type: 'string' },
    config: { type: 'string' },
    peer: { type: 'string' },
    faults: { type: 'boolean' },
  },
})

const here = fileURLToPath(new URL('references', import.meta.url))
const root = realpathSync(options.repo ?? '.')
const run = (program: string, args: string[], cwd = root, input?: string): string =>
  execFileSync(program, args, { cwd, input, encoding: 'utf8', maxBuffer: 2 ** 30 })
const printed = (output: string): Oracle => oracleOf(JSON.parse(output) as Parameters<typeof oracleOf>[0])

const ORACLES: Partial<Record<string, (paths: string[]) => Oracle | Promise<Oracle>>> = {
  typescript: (paths) => typescriptOracle(root, paths, options.config ?? 'tsconfig.json'),
  python: (paths) => pythonOracle(root, paths),
  rust: (paths) => rustOracle(root, paths),
  go: () => printed(run('go', ['run', join(here, 'go/main.go')])),
  dart: (paths) =>
    serverOracle(
      root,
      paths.filter((path) => path.endsWith('.dart')),
      ['dart', 'language-server'],
    ),
  c: (paths) =>
    serverOracle(
      root,
      paths.filter((path) => /\.(?:c|cc|cpp|h|hpp)$/.test(path) && roleOf(path) !== 'vendored'),
      ['clangd'],
    ),
  csharp(paths) {
    const built = mkdtempSync(join(tmpdir(), 'repo-context-oracle-'))
    run('dotnet', ['build', '--artifacts-path', built, '--output', built], join(here, 'csharp'))
    return printed(
      run('dotnet', [join(built, 'Oracle.dll')], root, paths.filter((path) => path.endsWith('.cs')).join('\n')),
    )
  },
  java(paths) {
    const sources = paths.filter((path) => path.endsWith('.java') && !path.endsWith('module-info.java'))
    return printed(
      run(
        'java',
        [join(here, 'Oracle.java'), options.config ? readFileSync(options.config, 'utf8').trim() : '.'],
        root,
        sources.join('\n'),
      ),
    )
  },
}
const openOracle = ORACLES[options.language]
if (!options.repo || !openOracle) {
  console.error(USAGE)
  process.exit(2)
}

async function samples(open: NonNullable<typeof openOracle>): Promise<Sample[]> {
  if (options.samples && existsSync(options.samples))
    return JSON.parse(readFileSync(options.samples, 'utf8')) as Sample[]
  const oracle = await open(run('git', ['ls-files', '-z']).split('\0'))
  const found = await sampleOf(oracle, Number(options.count), 'references')
  oracle.close?.()
  if (options.samples) writeFileSync(options.samples, JSON.stringify(found))
  return found
}

/** The calls that a tool gives for one function, as places. */
interface Answer {
  resolved: string[]
  possible: string[]
}

const context = loadRepoContext(root)

async function ours({ place }: Sample): Promise<Answer> {
  const { data } = await findRepositoryReferences(context, place, { budget: 1_000_000 })
  if (!('references' in data)) console.error(`no answer for ${place}`)
  const calls = 'references' in data ? data.references.filter(({ kind }) => kind === 'call') : []
  const placesOf = (certainty: string): string[] =>
    calls.filter((one) => one.certainty === certainty).map(({ path, line }) => `${path}:${line}`)
  return { resolved: placesOf('resolved'), possible: placesOf('possible') }
}

function peer(database: string, { name, place, required, allowed, wrong }: Sample): Answer {
  const [path, line] = place.split(':') as [string, string]
  const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`
  const query = `select s.file_path, e.line, s.start_line, s.end_line from edges e join nodes s on s.id = e.source join nodes t on t.id = e.target
    where e.kind = 'calls' and t.name = ${quoted(name)} and t.file_path = ${quoted(path)} and ${line} between t.start_line and t.end_line`
  // It gives the line where a chain of calls starts, so it gets the nearest line of the name from there, within the caller.
  const known = [...required, ...allowed, ...wrong].map((one) => one.split(':') as [string, string])
  const resolved = run('sqlite3', [database, query])
    .split('\n')
    .flatMap((row) => {
      const [file, at, start, end] = row.split('|') as [string, string, string, string]
      const lines = known.filter(
        ([other, number]) => other === file && Number(number) >= Number(at || start) && Number(number) <= Number(end),
      )
      return lines.length > 0 ? `${file}:${Math.min(...lines.map(([, number]) => Number(number)))}` : []
    })
  return { resolved: [...new Set(resolved)], possible: [] }
}

async function score(
  tool: string,
  all: readonly Sample[],
  ask: (sample: Sample) => Answer | Promise<Answer>,
): Promise<object> {
  const rows: {
    precision: number | undefined
    recall: number
    withPossible: number
    unjudged: number
    possible: number
    resolved: number
  }[] = []
  for (const sample of all) {
    const { resolved, possible } = await ask(sample)
    const among = (places: readonly string[], others: readonly string[]): string[] =>
      places.filter((place) => others.includes(place))
    const [wrong, right] = [among(resolved, sample.wrong), among(resolved, [...sample.required, ...sample.allowed])]
    const missed = sample.required.filter((place) => !resolved.includes(place))
    const faults = {
      wrong,
      possible: among(missed, possible),
      missed: missed.filter((place) => !possible.includes(place)),
    }
    for (const [fault, places] of Object.entries(options.faults && tool === 'ours' ? faults : {}))
      if (places.length > 0)
        console.log(
          `${fault} ${places.length}/${sample.required.length} ${sample.name} ${sample.place} <- ${places[0]!}`,
        )
    rows.push({
      precision: right.length + wrong.length > 0 ? right.length / (right.length + wrong.length) : undefined,
      recall: 1 - missed.length / sample.required.length,
      withPossible: 1 - faults.missed.length / sample.required.length,
      unjudged: resolved.length - right.length - wrong.length,
      possible: possible.length,
      resolved: resolved.length,
    })
  }
  const meanOf = (values: number[]): number => Number((sumOf(values) / values.length).toFixed(3))
  return {
    tool,
    functions: rows.length,
    precision: meanOf(rows.flatMap(({ precision }) => precision ?? [])),
    recall: meanOf(rows.map(({ recall }) => recall)),
    withPossible: meanOf(rows.map(({ withPossible }) => withPossible)),
    resolved: sumOf(rows, ({ resolved }) => resolved),
    unjudged: sumOf(rows, ({ unjudged }) => unjudged),
    possible: sumOf(rows, ({ possible }) => possible),
  }
}

const all = await samples(openOracle)
console.log(JSON.stringify(await score('ours', all, ours)))
if (options.peer) console.log(JSON.stringify(await score('codegraph', all, (sample) => peer(options.peer!, sample))))
console.log(
  JSON.stringify(
    await score('by name', all, ({ required, allowed, wrong }) => ({
      resolved: [...required, ...allowed, ...wrong],
      possible: [],
    })),
  ),
)
