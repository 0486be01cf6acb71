// `go test -exec` starts this in a package's folder, with its test program. That is run once for each test file.
import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { appendFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { ONLY_TEST, TRACES_VARIABLE, type ProcessTrace, type TraceLine } from '../shared/trace.js'
import { patternOf, testFunctionsIn } from './test-functions.js'

const [modulesFile, program, ...given] = process.argv.slice(2) as [string, string, ...string[]]
const { [TRACES_VARIABLE]: traces, ...env } = process.env
/** The folder of each module's path, the longest path first. */
const modules = JSON.parse(readFileSync(modulesFile, 'utf8')) as [name: string, folder: string][]
const args = given.filter((word) => !/^-test\.(?:gocoverdir|coverprofile|testlogfile)=/.test(word))

/** A line of a profile is `file:line.column,line.column statements count`. */
function callsIn(profile: string): ProcessTrace['uses'] {
  const uses = new Map<string, ProcessTrace['uses'][number]>()
  for (const [, name, line, count] of profile.matchAll(/^(.+\.go):(\d+)\.[\d.,]+ \d+ (\d+)$/gm)) {
    const [module, folder] = modules.find(([known]) => name!.startsWith(`${known}/`)) ?? []
    const file = module === undefined ? undefined : join(folder!, name!.slice(module.length))
    if (file !== undefined) uses.set(file, ['loads', file, '', ONLY_TEST])
    if (count === '0') continue
    if (file !== undefined) uses.set(`${file}:${line!}`, ['calls', file, line!, ONLY_TEST])
    else if (name === 'os/exec/exec.go') uses.set('', ['starts', '', '', ONLY_TEST])
  }
  return [...uses.values()]
}

function opensIn(log: string): ProcessTrace['uses'] {
  let folder = process.cwd()
  return [...log.matchAll(/^(open|stat|chdir) (.+)$/gm)].flatMap(([, action, path]): ProcessTrace['uses'] => {
    if (action === 'chdir') folder = resolve(folder, path!)
    return action === 'chdir' ? [] : [['opens', resolve(folder, path!), '', ONLY_TEST]]
  })
}

function runTraced(test: string): boolean {
  const [trace, scratch] = [join(traces!, randomUUID()), mkdtempSync(join(dirname(modulesFile), 'go-'))]
  const write = (line: TraceLine): void => appendFileSync(trace, `${JSON.stringify(line)}\n`)
  const [profile, log] = [join(scratch, 'profile'), join(scratch, 'log')]
  const own = [
    `-test.run=${patternOf(testFunctionsIn(readFileSync(test, 'utf8')))}`,
    `-test.gocoverdir=${scratch}`,
    `-test.coverprofile=${profile}`,
    `-test.testlogfile=${log}`,
  ]
  write({ began: test })
  const began = performance.now()
  const { status } = spawnSync(program, [...own, ...args], { stdio: 'inherit', env })
  const ms = performance.now() - began
  if (status === 0 && existsSync(profile) && existsSync(log))
    write({
      tests: [[test, ms]],
      uses: [...callsIn(readFileSync(profile, 'utf8')), ...opensIn(readFileSync(log, 'utf8'))],
    })
  rmSync(scratch, { recursive: true, force: true })
  return status === 0
}

const tests = readdirSync('.')
  .filter((name) => name.endsWith('_test.go'))
  .map((name) => resolve(name))
process.exitCode = tests.map(runTraced).every(Boolean) ? 0 : 1
