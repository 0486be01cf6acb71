import { join, relative } from 'node:path'
import { parentOf } from '../../src/util/paths.js'
import { outputOf } from './common.js'

/** A runner's own answer to which tests a file affects. */
export interface Oracle {
  sources: RegExp
  /** What it counts: a file, or for Go its package. */
  unitOf: (test: string) => string
  /** For each file, the units that it selects; and all that it knows. */
  ask: (repository: string, files: readonly string[], args: readonly string[]) => { related: string[][]; all: string[] }
}

/** What `vitest related` selects before it runs anything. */
const VITEST_RELATED = `
import { createVitest } from 'vitest/node'
const { files, project } = JSON.parse(process.argv[1])
const vitest = await createVitest('test', { watch: false, project })
const ask = async (related) => {
  vitest.config.related = related
  return [...new Set((await vitest.getRelevantTestSpecifications()).map(({ moduleId }) => moduleId))]
}
const answers = [await ask(undefined)]
for (const file of files) answers.push(await ask([file]))
process.stdout.write('\\n' + JSON.stringify(answers), () => process.exit())`

const SCRIPTS = /(?<!\.d)\.[cm]?[jt]sx?$/

interface GoPackage {
  ImportPath: string
  Dir: string
  Deps?: string[]
}

export const ORACLES: Partial<Record<string, Oracle>> = {
  vitest: {
    sources: SCRIPTS,
    unitOf: (test) => test,
    ask(repository, files, project) {
      const question = JSON.stringify({ files: files.map((file) => join(repository, file)), project })
      const output = outputOf(repository, 'node', ['--input-type=module', '-e', VITEST_RELATED, question])
      const answers = JSON.parse(output.split('\n').at(-1)!) as string[][]
      const [all = [], ...related] = answers.map((tests) => tests.map((test) => relative(repository, test)))
      return { all, related }
    },
  },
  jest: {
    sources: SCRIPTS,
    unitOf: (test) => test,
    ask(repository, files, args) {
      const list = (...more: string[]): string[] =>
        (
          JSON.parse(
            outputOf(repository, 'node_modules/.bin/jest', [...args, '--listTests', '--json', ...more]) || '[]',
          ) as string[]
        ).map((test) => relative(repository, test))
      return { all: list(), related: files.map((file) => list('--findRelatedTests', file)) }
    },
  },
  go: {
    sources: /\.go$/,
    unitOf: parentOf,
    ask(repository, files) {
      // With `-e`, modules from outside need not be downloaded.
      const output = outputOf(repository, 'go', ['list', '-e', '-deps', '-test', '-json=ImportPath,Dir,Deps', './...'])
      const packages = JSON.parse(`[${output.replaceAll('\n}\n{', '\n},\n{')}]`) as Partial<GoPackage>[]
      const folderOf = ({ Dir = '/' }: Partial<GoPackage>): string => relative(repository, Dir) || '.'
      const folders = new Map(packages.map((known) => [known.ImportPath, folderOf(known)]))
      const tested = packages.filter(({ ImportPath }) => ImportPath?.endsWith('.test'))
      const needing = (file: string): string[] =>
        tested.filter(({ Deps = [] }) => Deps.some((needed) => folders.get(needed) === parentOf(file))).map(folderOf)
      return { all: tested.map(folderOf), related: files.map(needing) }
    },
  },
}
