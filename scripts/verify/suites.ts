import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { isAbsolute, join, relative } from 'node:path'
import { patternOf, testFunctionsIn } from '../../src/languages/go/test-functions.js'
import { baseNameOf, childOf } from '../../src/util/paths.js'
import type { Break } from './breaks.js'
import { goBreaks, nodeBreaks, pythonBreaks } from './broken-dependencies.js'
import { allOf, outputOf, selectionOf } from './common.js'

/** How to break a language's code, and how to tell from a whole suite's own output what failed. */
export interface BreakableSuite {
  /** Matches the command that runs it. */
  command: RegExp
  sources: RegExp
  /** A statement that fails, and leaves the code after it reachable for the compiler. */
  failure: string
  parameter: string
  /** Matches the line after which a function's body starts. By default that has its parameters, and a brace or a colon. */
  opensBody?: RegExp
  dependencyBreaksIn?(repository: string): Break[]
  /** What it reports on: a file, or else the crate or class that a test file is. */
  unitOf?: (test: string) => string
  failingIn(repository: string, program: string, args: readonly string[]): string[]
}

export const SUITES: readonly BreakableSuite[] = [
  {
    command: /pytest/,
    sources: /\.py$/,
    failure: 'raise RuntimeError("broken")',
    parameter: 'broken',
    dependencyBreaksIn: pythonBreaks,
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
    parameter: 'broken',
    dependencyBreaksIn: nodeBreaks,
    failingIn(repository, program, args) {
      const report = join(tmpdir(), `repo-context-mutant-${process.pid}.json`)
      const asJson = [program, ...args].join().includes('vitest') ? '--reporter=json' : '--json'
      outputOf(repository, program, [...args, asJson, `--outputFile=${report}`])
      // A runner that cannot start reports no file.
      if (!existsSync(report)) return selectionOf(repository, ['.']).tests.map(({ path }) => path)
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
    parameter: '_ uint8',
    dependencyBreaksIn: goBreaks,
    failingIn(repository, program, args) {
      const module = outputOf(repository, 'go', ['list', '-m']).trim()
      const failing = allOf(outputOf(repository, program, args), /^FAIL\t(\S+)/gm).map(
        (name) => name.slice(module.length + 1) || '.',
      )
      return failing.flatMap((folder) => failingFilesIn(join(repository, folder)).map((name) => childOf(folder, name)))
    },
  },
  {
    command: /^cargo /,
    sources: /src\/.*\.rs$/,
    failure: 'if true { panic!("broken") }',
    parameter: '_broken: u8',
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
    parameter: 'int broken',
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
  {
    command: /rspec|bin\/(?:rails )?test/,
    sources: /lib\/.*\.rb$/,
    failure: 'raise "broken" if true',
    parameter: 'broken',
    opensBody: /^\s*def [^=;]*$/,
    // Both runners end with the command that repeats each failed case.
    failingIn: (repository, program, args) =>
      failingByOutput(
        repository,
        [program, ...args],
        /\d+ (?:examples|runs),/,
        /^(?:rspec|bin\/test|(?:bin\/)?rails test) '?(\S+?_(?:test|spec)\.rb)/gm,
      ),
  },
  {
    command: /phpunit/,
    sources: /src\/.*\.php$/,
    failure: 'if (true) throw new \\Error("broken");',
    parameter: '$broken',
    opensBody: /\{$/,
    unitOf: (test) => baseNameOf(test).replace('.php', ''),
    failingIn: (repository, program, args) =>
      allOf(
        outputOf(repository, program, args).split(/^There w\w+ \d+ (?:risky|skipped|warning)/m)[0]!,
        /^\d+\) (?:\w+\\)*(\w+)::/gm,
      ),
  },
  {
    command: /^mix /,
    sources: /lib\/.*\.ex$/,
    failure: 'if :erlang.phash2(1) >= 0, do: raise("broken")',
    parameter: '_broken',
    opensBody: /^\s*defp? .* do$/,
    failingIn: (repository, program, args) =>
      failingByOutput(repository, [program, ...args], /\d+ tests?,/, /^ +\d+\) .*\n +(\S+_test\.exs):\d+/gm),
  },
  {
    command: /ctest/,
    sources: /\.c(?:c|pp)?$/,
    failure: '__builtin_trap();',
    parameter: 'int broken',
    opensBody: /\{$/,
    // In the repositories that are checked, a test has the name of its file, or is the root's `test.c`.
    unitOf: (test) => baseNameOf(test).replace(/\.\w+$/, ''),
    failingIn: (repository, program, args) =>
      allOf(outputOf(repository, program, args), /^\s+\d+ - (\S+) \((?!Disabled|Skipped)/gm).map((name) =>
        name.endsWith('_test') && existsSync(join(repository, 'test.c')) ? 'test' : name,
      ),
  },
]

/** The files that the output names, from the root. Code that cannot be loaded gives no summary, and proves nothing about one file. */
function failingByOutput(
  repository: string,
  [program, ...args]: readonly string[],
  summary: RegExp,
  failed: RegExp,
): string[] {
  const output = outputOf(repository, program!, args)
  const named = summary.test(output) ? allOf(output, failed).map((path) => path.replace(/^\.\//, '')) : []
  const folder = /\bcd (\S+)/.exec(args.join(' '))?.[1] ?? '.'
  return named.map((path) => (isAbsolute(path) ? relative(repository, path) : childOf(folder, path)))
}

/** A panic ends the tests of its package, so each file's functions are run by themselves. */
function failingFilesIn(folder: string): string[] {
  const program = join(tmpdir(), `repo-context-mutant-${process.pid}.test`)
  const files =
    outputOf(folder, 'go', ['list', '-e', '-f', '{{join .TestGoFiles " "}} {{join .XTestGoFiles " "}}']).match(
      /\S+/g,
    ) ?? []
  const isBuilt = spawnSync('go', ['test', '-c', '-o', program], { cwd: folder }).status === 0
  const failing = files.filter((name) => {
    const names = testFunctionsIn(readFileSync(join(folder, name), 'utf8'))
    return (
      names.length > 0 &&
      (!isBuilt ||
        spawnSync(program, [`-test.run=${patternOf(names)}`, '-test.timeout=60s'], { cwd: folder, stdio: 'ignore' })
          .status !== 0)
    )
  })
  rmSync(program, { force: true })
  return failing
}
