import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { jsonOrUndefined, stringOf, tableAt, type Table } from '../../../util/loose-values.js'
import { baseNameOf, childOf, parentOf, upwardFrom } from '../../../util/paths.js'
import { optionValues } from '../../../util/shell-commands.js'
import {
  callsOf,
  listedPath,
  overall,
  tally,
  type Reported,
  type Watch,
  type WatchedRun,
  type Watcher,
} from '../../shared/report.js'
import { LISTS } from '../cmake/lists.js'

const API = '.cmake/api/v1'
const RESULT = /^ *\d+\/\d+ Test +#\d+: (.+?) \.+ *(?:\*\*\*)?(Passed|Skipped|Not Run \(Disabled\)|\w)/

const stemOf = (path: string): string => baseNameOf(path).replace(/\.\w+$/, '')

export const watcher: Watcher = (run) => {
  const builds = callsOf(run.command, /^ctest$/).map(({ words, folder }) =>
    resolve(
      run.root,
      folder,
      optionValues(
        words.map(({ value }) => value),
        /^--test-dir$/,
      )[0] ?? '.',
    ),
  )
  return builds.length > 0 ? watchCTest(run, builds) : watchMake(run)
}

/** CTest prints each test's outcome and logs its command, and CMake's file API has the sources of each program. */
function watchCTest({ command, root, files }: WatchedRun, builds: readonly string[]): Watch {
  for (const build of builds.filter((folder) => folder !== root)) {
    const query = join(build, API, 'query/client-repo-context')
    mkdirSync(query, { recursive: true })
    writeFileSync(join(query, 'codemodel-v2'), '')
  }
  const printed = new Map<string, Reported>()
  let hasStarted = false
  const onLine = (line: string): string => {
    const text = stripVTControlCharacters(line)
    hasStarted ||= text.startsWith('Test project ')
    const [, name, word] = RESULT.exec(text.slice(0, 2000)) ?? []
    if (name) tally(printed, name, word === 'Passed' ? 'passed' : word!.length > 1 ? 'skipped' : 'failed')
    return line
  }
  const read: Watch['read'] = () => {
    const targets = builds.flatMap((build) => targetsIn(root, build))
    if (!hasStarted || targets.length === 0) return undefined
    const commands = builds.flatMap(commandsIn)
    const outcomes = new Map<string, Reported>()
    const byId = new Map(targets.map((target) => [target.id, target]))
    for (const target of targets) {
      const names = commands
        .filter(({ text }) => target.programs.some((program) => text.includes(`${program}"`)))
        .map(({ name }) => name)
      const outcome = overall(names.map((name) => printed.get(name)))
      // Cases may stand in a library that the program links.
      const linked = [target, ...target.needs.flatMap((id) => byId.get(id) ?? [])].filter(
        (one) => one === target || !one.isProgram,
      )
      for (const source of outcome ? linked.flatMap(({ sources }) => sources) : []) tally(outcomes, source, outcome!)
    }
    const built = new Set(targets.flatMap(({ sources }) => sources))
    // The lists know the file, and leave it out on this system or with these options.
    const isLeftOut = (test: string): boolean =>
      printed.size > 0 &&
      !built.has(test) &&
      upwardFrom(parentOf(test)).some((folder) => files.text(childOf(folder, LISTS))?.includes(stemOf(test)))
    return { outcomeOf: (test) => outcomes.get(test) ?? (isLeftOut(test) ? 'skipped' : undefined) }
  }
  return { command, onLine, read }
}

interface BuiltTarget {
  id: unknown
  isProgram: boolean
  programs: string[]
  sources: string[]
  needs: unknown[]
}

function targetsIn(root: string, build: string): BuiltTarget[] {
  const folder = join(build, API, 'reply')
  const replies = existsSync(folder) ? readdirSync(folder) : []
  const readReply = (name: string): Table => tableAt(jsonOrUndefined(readFileSync(join(folder, name), 'utf8')))
  const model = replies.find((name) => name.startsWith('codemodel-v2'))
  const top = (model && stringOf(tableAt(readReply(model), 'paths').source)) ?? root
  const fieldsOf = (list: unknown, field: string): string[] =>
    Array.isArray(list) ? list.flatMap((item) => stringOf(tableAt(item)[field]) ?? []) : []
  return replies
    .filter((name) => name.startsWith('target-'))
    .map(readReply)
    .map(({ id, type, artifacts, sources, dependencies }) => ({
      id,
      isProgram: type === 'EXECUTABLE',
      programs:
        type === 'EXECUTABLE'
          ? fieldsOf(artifacts, 'path').map((path) => resolve(build, path).replaceAll('\\', '/'))
          : [],
      sources: fieldsOf(sources, 'path').map((path) => listedPath(root, resolve(top, path))),
      needs: fieldsOf(dependencies, 'id'),
    }))
}

function commandsIn(build: string): { name: string; text: string }[] {
  const log = join(build, 'Testing/Temporary/LastTest.log')
  const found = existsSync(log) ? readFileSync(log, 'utf8').matchAll(/^\d+\/\d+ Test: (.+)\r?\nCommand: (.+)/gm) : []
  return [...found].map(([, name, text]) => ({ name: name!, text: text! }))
}

/** Automake prints a line for each program. Any other Makefile shows at most that it started one, by echoing its command. */
function watchMake({ command }: WatchedRun): Watch {
  const outcomes = new Map<string, Reported>()
  let started: string | undefined
  const onLine = (line: string): string => {
    const text = stripVTControlCharacters(line).trimEnd()
    const [, word, program] = /^(PASS|XFAIL|FAIL|XPASS|ERROR|SKIP): (\S+)$/.exec(text) ?? []
    if (program)
      tally(
        outcomes,
        stemOf(program),
        word === 'SKIP' ? 'skipped' : /^(?:PASS|XFAIL)$/.test(word!) ? 'passed' : 'failed',
      )
    if (started !== undefined && /^g?make\S*: (?:\*\*\* )?\[.*\] \w/.test(text)) tally(outcomes, started, 'failed')
    const echoed = /^(?:\.?[\w-]*\/)+([\w-]+)(?:\.\w+)?(?: [^:]*)?$/.exec(text.slice(0, 500))?.[1]
    if (echoed !== undefined) tally(outcomes, (started = echoed), 'passed')
    return line
  }
  return { command, onLine, read: () => ({ outcomeOf: (test) => outcomes.get(stemOf(test)), isPartial: true }) }
}
