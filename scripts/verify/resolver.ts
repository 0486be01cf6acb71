import { realpathSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import ts from 'typescript'
import { Session } from '../../src/code/session.js'
import { Repository } from '../../src/repo/repository.js'
import { memoised } from '../../src/util/collections.js'
import { outputOf, stop } from './common.js'

const USAGE = `usage: npm run verify:resolver -- REPOSITORY
Workspaces are found by Node and the compiler only if the repository's dependencies are installed.`

const repository = realpathSync(process.argv[2] ?? stop(USAGE))

const optionsOf = memoised((config) => {
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined }
  return (config === '' ? undefined : ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options) ?? {}
})

type Question = [file: string, specifier: string]

/** This script's own loader teaches `require` TypeScript, so a plain Node is asked. */
const ASK_NODE = `
const answers = JSON.parse(fs.readFileSync(0, 'utf8')).map(([file, specifier]) => {
  try { return require('module').createRequire(file).resolve(specifier) } catch { return '' }
})
console.log(JSON.stringify(answers))`

const ORACLES: Record<string, (questions: Question[]) => (string | undefined)[]> = {
  'require.resolve': (questions) =>
    JSON.parse(outputOf(repository, process.execPath, ['-e', ASK_NODE], JSON.stringify(questions))) as string[],
  compiler: (questions) =>
    questions.map(([file, specifier]) => {
      if (!/\.[cm]?tsx?$/.test(file)) return undefined
      const options = optionsOf(ts.findConfigFile(dirname(file), (path) => ts.sys.fileExists(path)) ?? '')
      return ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule?.resolvedFileName
    }),
}

const rows = await new Session(repository).read(await Repository.open(repository), async (tree) => {
  const graph = await (await tree.indexed()).importGraph()
  const imports = graph.importers
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path))
    .flatMap((path) => graph.importsOf(path).map((imported) => ({ path, ...imported })))
  return Object.entries(ORACLES).map(([oracle, resolve]) => {
    const answers = resolve(imports.map(({ path, specifier }) => [join(repository, path), specifier]))
    const answered = imports.flatMap((imported, at) => {
      const found = answers[at]
      const file = found && relative(repository, found)
      return file && graph.resolverInput.isFile(file) ? { ...imported, file } : []
    })
    const missed = answered.filter(({ file, targets }) => !targets.includes(file))
    for (const { path, specifier, file } of missed)
      console.log(`MISSED by ${oracle} in ${path}: ${specifier} is ${file}`)
    return {
      oracle,
      imports: answered.length,
      missed: missed.length,
      withMore: answered.filter(({ targets }) => targets.length > 1).length,
    }
  })
})
console.table(rows)
process.exitCode = rows.some(({ imports }) => imports > 0) && rows.every(({ missed }) => missed === 0) ? 0 : 1
