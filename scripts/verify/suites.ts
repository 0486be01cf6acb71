import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { baseNameOf, parentOf } from '../../src/util/paths.js'
import { allOf, outputOf, selectionOf } from './common.js'

/** How to break a language's code, and how to tell from a whole suite's own output what failed. */
export interface BreakableSuite {
  /** Matches the command that runs it. */
  command: RegExp
  sources: RegExp
  /** A statement that fails, and leaves the code after it reachable for the compiler. */
  failure: string
  /** What it reports on: a file, or else the package, crate or class that a test file is. */
  unitOf?: (test: string) => string
  failingIn(repository: string, program: string, args: readonly string[]): string[]
}

export const SUITES: readonly BreakableSuite[] = [
  {
    command: /pytest/,
    sources: /\.py$/,
    failure: 'raise RuntimeError("broken")',
    failingIn(repository, program, args) {
      const output = outputOf(repository, program, [
        ...args,
        '-q',
        '-rfE',
        '--tb=line',
        '--continue-on-collection-errors',
      ])
      // When a `conftest.py` cannot be loaded, pytest reports no file.
      return /\d+ (?:passed|failed|error)/.test(output)
        ? allOf(output, /^(?:FAILED|ERROR) (\S+?\.py)/gm)
        : selectionOf(repository, ['.']).tests.map(({ path }) => path)
    },
  },
  {
    command: /vitest|jest/,
    sources: /(?<!\.d)\.[cm]?[jt]sx?$/,
    failure: 'throw new Error("broken");',
    failingIn(repository, program, args) {
      const report = join(tmpdir(), `repo-context-mutant-${process.pid}.json`)
      const asJson = [program, ...args].join().includes('vitest') ? '--reporter=json' : '--json'
      outputOf(repository, program, [...args, asJson, `--outputFile=${report}`])
      const { testResults } = JSON.parse(readFileSync(report, 'utf8')) as {
        testResults: { name: string; status: string }[]
      }
      rmSync(report)
      return testResults.filter(({ status }) => status === 'failed').map(({ name }) => relative(repository, name))
    },
  },
  {
    command: /^go /,
    sources: /\.go$/,
    failure: 'panic("broken")',
    unitOf: parentOf,
    failingIn(repository, program, args) {
      const module = outputOf(repository, 'go', ['list', '-m']).trim()
      return allOf(outputOf(repository, program, args), /^FAIL\t(\S+)\t/gm).map(
        (name) => name.slice(module.length + 1) || '.',
      )
    },
  },
  {
    command: /^cargo /,
    sources: /src\/.*\.rs$/,
    failure: 'if true { panic!("broken") }',
    // In the repositories that are checked, a crate's folder has its name.
    unitOf: (test) => baseNameOf(test.replace(/\/(?:src|tests)\/.*/, '')),
    failingIn: (repository, program, args) =>
      allOf(
        outputOf(repository, 'sh', ['-c', '"$@" 2>&1', 'sh', program, ...args, '--no-fail-fast']),
        /to rerun pass `-p (\S+)/g,
      ),
  },
  {
    command: /^(?:mvn|\.\/mvnw) /,
    sources: /src\/main\/.*\.java$/,
    failure: 'if (true) throw new Error("broken");',
    unitOf: (test) => baseNameOf(test).replace('.java', ''),
    failingIn(repository, program, args) {
      const reports = (): string[] =>
        readdirSync(repository, { recursive: true, encoding: 'utf8' }).filter((path) =>
          /surefire-reports\/TEST-.*\.xml$/.test(path),
        )
      for (const report of reports()) rmSync(join(repository, report))
      outputOf(repository, program, [...args, '-Dmaven.test.failure.ignore'])
      return reports()
        .filter((report) => /<(?:failure|error)\b/.test(readFileSync(join(repository, report), 'utf8')))
        .map((report) => /(\w+)(?:\$[\w$]+)?\.xml$/.exec(report)![1]!)
    },
  },
]
