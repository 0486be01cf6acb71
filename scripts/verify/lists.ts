import { readdirSync, readFileSync, realpathSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { baseNameOf } from '../../src/util/paths.js'
import { allOf, outputOf, runOf, scattered, selectionOf, stop } from './common.js'

const USAGE = `usage: npm run verify:lists -- RUNNER REPOSITORY [--in FOLDER] [-- OPTIONS_OF_THE_RUNNER]
RUNNER is vitest, jest, mocha, playwright, pytest, django, go, cargo, maven or gradle. The dependencies must be installed.`

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { in: { type: 'string', default: '.' } },
})
const [name = '', folder, ...args] = positionals
const repository = realpathSync(folder ?? stop(USAGE))
const home = join(repository, options.in)

const ask = (program: string, ...words: string[]): string => outputOf(home, program, [...words, ...args])
const tracked = outputOf(home, 'git', ['ls-files']).split('\n')

/** Prints the file of each test that Django's runner would run, in place of running them. */
const DJANGO_LIST = `
import runpy, sys, django.test.runner as runner, django.test.utils as utils
def run_tests(self, labels, **options):
    for test in utils.iter_test_cases(self.build_suite(labels)):
        print("test", sys.modules[type(test).__module__].__file__)
runner.DiscoverRunner.run_tests = run_tests
sys.argv = ["tests/runtests.py", "--parallel=1"]
sys.path.insert(0, "tests")
runpy.run_path("tests/runtests.py", run_name="__main__")`

/** The JVM's runners have no list, so the suite is run and its reports are read. */
function reportedClasses(program: string, ...words: string[]): string[] {
  ask(program, ...words)
  const reports = readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\/TEST-[^/]*\.xml$/.test(path),
  )
  const names = new Set(reports.map((path) => /(\w+)(?:\$[\w$]+)?\.xml$/.exec(path)![1]))
  return tracked.filter((path) => names.has(/\/(\w+)\.(?:java|kt)$/.exec(path)?.[1]) && path.includes('test'))
}

/** Cargo names tests and not files, so a file is on its list if a listed test has the name of one of its functions. */
function cargoList(): string[] {
  const output = outputOf(home, 'sh', ['-c', 'cargo test --workspace "$@" -- --list 2>&1', 'sh', ...args])
  const names = new Set(allOf(output, /^([\w:]+): test$/gm).flatMap((path) => path.split('::')))
  const functionsOf = (path: string): string[] =>
    allOf(readFileSync(join(home, path), 'utf8'), /^\s*#\[test\][^{]*?fn (\w+)/gm)
  return [
    ...tracked.filter((path) => path.endsWith('.rs') && functionsOf(path).some((each) => names.has(each))),
    ...allOf(output, /^(\S+\.rs) - .*: test$/gm),
  ]
}

/** Each runner's own list of test files. */
const LISTS: Partial<Record<string, () => string[]>> = {
  vitest: () => allOf(ask('npx', 'vitest', 'list', '--filesOnly', '--json'), /"file": "(.*)"/g),
  jest: () => ask('npx', 'jest', '--listTests').trim().split('\n'),
  mocha: () => allOf(ask('npx', 'mocha', '--dry-run', '--reporter=json'), /"file": "(.*)"/g),
  playwright: () => {
    const output = ask('npx', 'playwright', 'test', '--list', '--reporter=json')
    const { config, suites } = JSON.parse(output) as { config: { rootDir: string }; suites: { file: string }[] }
    return suites.map(({ file }) => join(config.rootDir, file))
  },
  pytest: () => allOf(ask('python', '-m', 'pytest', '--collect-only', '-q', '-m', ''), /^(\S+?)::/gm),
  django: () => allOf(ask('python', '-c', DJANGO_LIST), /^test (.*)/gm),
  go: () =>
    ask(
      'go',
      'list',
      '-f',
      '{{range .TestGoFiles}}{{$.Dir}}/{{.}} {{end}}{{range .XTestGoFiles}}{{$.Dir}}/{{.}} {{end}}',
      './...',
    ).match(/\S+/g) ?? [],
  cargo: cargoList,
  maven: () => reportedClasses('mvn', 'test'),
  gradle: () => reportedClasses('gradle', 'test'),
}

const theirs = new Set((LISTS[name] ?? stop(USAGE))().map((path) => relative(repository, resolve(home, path))))
const endingOf = (path: string): string =>
  baseNameOf(path)
    .replace(/.*\./, '')
    .replace(/^[cm]?[jt]sx?$/, 'js')
const endings = new Set([...theirs].map(endingOf))
const ours = selectionOf(repository, ['.'])
  .tests.map(({ path }) => path)
  .filter((path) => endings.has(endingOf(path)) && !relative(home, join(repository, path)).startsWith('..'))
const missing = [...theirs].filter((path) => !ours.includes(path))
const extra = ours.filter((path) => !theirs.has(path))
console.log(`the runner has ${theirs.size} test files, and we have ${ours.length}`)
if (missing.length > 0) console.log(`MISSING ${missing.length}: ${missing.join(' ')}`)
if (extra.length > 0) console.log(`EXTRA ${extra.length}: ${extra.join(' ')}`)

const { data, isRed } = runOf(repository, scattered([...theirs].sort()).slice(0, 3))
console.log(data.commands, data.exitCodes, data.outcomes)
process.exitCode = theirs.size > 0 && missing.length + extra.length === 0 && !isRed ? 0 : 1
