import { realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, relative } from 'node:path'
import ts from 'typescript'
import { Session } from '../../src/code/session.js'
import { Repository } from '../../src/repo/repository.js'
import { memoised } from '../../src/util/collections.js'
import { stop } from './common.js'

const USAGE = `usage: npm run verify:resolver -- REPOSITORY
Workspaces are found by Node and the compiler only if the repository's dependencies are installed.`

const repository = realpathSync(process.argv[2] ?? stop(USAGE))

const optionsOf = memoised((config) => {
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined }
  return (config === '' ? undefined : ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options) ?? {}
})

const ORACLES: Record<string, (file: string, specifier: string) => string | undefined> = {
  'require.resolve'(file, specifier) {
    try {
      return createRequire(file).resolve(specifier)
    } catch {
      return undefined
    }
  },
  compiler(file, specifier) {
    if (!/\.[cm]?tsx?$/.test(file)) return undefined
    const options = optionsOf(ts.findConfigFile(dirname(file), (path) => ts.sys.fileExists(path)) ?? '')
    return ts.resolveModuleName(specifier, file, options, ts.sys).resolvedModule?.resolvedFileName
  },
}

const rows = await new Session(repository).read(await Repository.open(repository), async (tree) => {
  const graph = await (await tree.indexed()).importGraph()
  const imports = graph.importers
    .filter((path) => /\.[cm]?[jt]sx?$/.test(path))
    .flatMap((path) => graph.importsOf(path).map((imported) => ({ path, ...imported })))
  return Object.entries(ORACLES).map(([oracle, resolve]) => {
    const answered = imports.flatMap((imported) => {
      const found = resolve(join(repository, imported.path), imported.specifier)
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
