// Node loads this before each program of a watched command. It acts only in a test runner, and there adds a reporter.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import { isMainThread } from 'node:worker_threads'
import { TRACES_VARIABLE } from '../../../shared/trace.js'
import { JEST_RUNNER_VARIABLE, LOG_VARIABLE, openLog, PRELOAD_VARIABLE } from './log.js'
import { watchMocha } from './mocha.js'

const log = openLog()
const { argv, env } = process
const script = argv[1] && existsSync(argv[1]) ? realpathSync(argv[1]) : ''
const isScript = (ending: RegExp): boolean => ending.test(script.replaceAll('\\', '/'))

/** The programs that the tests start are left as they would be without us. */
function begin(): void {
  const rest = env.NODE_OPTIONS?.replaceAll(env[PRELOAD_VARIABLE]!.trim(), '').trim()
  if (rest) env.NODE_OPTIONS = rest
  else delete env.NODE_OPTIONS
  log('started')
}

function valuesOf(option: RegExp): string[] {
  return argv.flatMap((word, at) =>
    option.test(word.split('=')[0]!) ? (/=(.*)/s.exec(word)?.[1] ?? argv[at + 1] ?? '') : [],
  )
}

function addArguments(...words: string[]): void {
  argv.splice(argv.includes('--') ? argv.indexOf('--') : argv.length, 0, ...words)
}

/** To find none of its files is no failure yet: a wider command is tried for them. */
function tolerate(option: string): void {
  if (!argv.some((word) => /^--pass-?with-?no-?tests/i.test(word))) addArguments(option)
}

function watchVitest(): void {
  // Reporters on the command line replace those of the config, so these are named again.
  const configs = [
    ...valuesOf(/^(?:-c|--config)$/),
    ...readdirSync('.')
      .filter((name) => /^vite(?:st)?\.config\./.test(name))
      .reverse(),
  ]
  const config = configs.find((file) => existsSync(file))
  const listed =
    /\breporters:[^]{0,400}/.exec(config ? readFileSync(config, 'utf8') : '')?.[0].split(/\n\s{0,4}[a-z]\w+:/)[0] ?? ''
  const named: string[] =
    listed.match(/(?<=["'])(?:verbose|dot|junit|github-actions|\.\/[\w./-]+\.[cm]?[jt]s)(?=["'])/g) ?? []
  const isSilent = !named.includes('verbose') && !named.includes('dot')
  const usual = [
    ...(isSilent ? ['default'] : []),
    ...named,
    ...(env.GITHUB_ACTIONS === 'true' && !listed ? ['github-actions'] : []),
  ]
  const reporters = [...new Set(valuesOf(/^--reporter$/).length > 0 ? [] : usual), join(__dirname, 'vitest.mjs')]
  addArguments(...reporters.map((name) => `--reporter=${name}`))
  tolerate('--passWithNoTests')
}

interface JestResults {
  testResults: { name: string; status: string; assertionResults: { status: string }[] }[]
}

function watchJest(): void {
  const [own] = valuesOf(/^--output-?[fF]ile$/)
  const file = resolve(own ?? `${env[LOG_VARIABLE]!}.${process.pid}.json`)
  if (!argv.includes('--json')) addArguments('--json')
  if (own === undefined) addArguments(`--outputFile=${file}`)
  if (env[TRACES_VARIABLE]) traceJest()
  tolerate('--passWithNoTests')
  process.on('exit', () => {
    if (!existsSync(file)) return
    for (const { name, status, assertionResults } of (JSON.parse(readFileSync(file, 'utf8')) as JestResults)
      .testResults)
      log(
        status === 'failed' ? status : assertionResults.some((each) => each.status === 'passed') ? 'passed' : 'skipped',
        name,
      )
  })
}

/** A project that names a runner of its own keeps it, and is not traced. */
function traceJest(): void {
  const configs = [
    ...valuesOf(/^(?:-c|--config)$/),
    ...readdirSync('.').filter((name) => /^(?:jest\.config\.|package\.json$)/.test(name)),
  ]
  if (
    [...argv, ...configs.map((file) => (existsSync(file) ? readFileSync(file, 'utf8') : file))].some((text) =>
      /\btest-?runner\b/i.test(text),
    )
  )
    return
  try {
    const config = ['jest-cli/package.json', 'jest-config/package.json'].reduce(
      (from, name) => createRequire(from).resolve(name),
      script,
    )
    const { version } = JSON.parse(readFileSync(config, 'utf8')) as { version: string }
    env[JEST_RUNNER_VARIABLE] = createRequire(config).resolve(
      parseInt(version) >= 27 ? 'jest-circus/runner' : 'jest-jasmine2',
    )
  } catch {
    return
  }
  addArguments(`--testRunner=${join(__dirname, 'jest-runner.cjs')}`)
}

function watchPlaywright(): void {
  // Unlike `--reporter`, this adds to the reporters of the config.
  env.PW_TEST_REPORTER = join(__dirname, 'playwright.mjs')
  tolerate('--pass-with-no-tests')
}

function watchRunner(): void {
  const watchers: [isIt: boolean, watch: () => void][] = [
    [isScript(/\/vitest\/(?:vitest\.mjs|dist\/cli\.js)$/), watchVitest],
    [
      isScript(
        /\/(?:jest(?:-cli)?\/bin\/jest|(?:react-scripts|react-app-rewired|craco(?:\/dist)?)\/scripts\/test)\.js$/,
      ),
      watchJest,
    ],
    [isScript(/\/(?:@playwright\/[\w-]+|playwright)\/cli\.js$/) && argv[2] === 'test', watchPlaywright],
  ]
  const watch = watchers.find(([isIt]) => isIt)?.[1]
  const mocha = /^.*[\\/]mocha(?=[\\/](?:bin|lib)[\\/])/.exec(script)?.[0]
  if (watch) {
    watch()
    begin()
  } else if (mocha) watchMocha(createRequire(join(dirname(mocha), 'any'))(mocha), log, begin)
  else if (
    script !== '' &&
    !isScript(/\/node_modules\//) &&
    (env.NODE_TEST_CONTEXT || !process.execArgv.includes('--test'))
  ) {
    // Node's own runner starts each test as a program, and judges it by its exit code. Its own first argument is no program.
    if (env.NODE_TEST_CONTEXT) begin()
    process.on('exit', (code) => log((process.exitCode ?? code) === 0 ? 'passed' : 'failed', script))
  }
}

if (isMainThread && env[LOG_VARIABLE]) watchRunner()
