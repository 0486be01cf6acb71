import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { groupedBy } from '../../util/collections.js'
import { jsonOrUndefined, tableAt } from '../../util/loose-values.js'
import { packageFile } from '../../util/package-files.js'
import { baseNameOf, parentOf } from '../../util/paths.js'
import { optionValues, simpleCommandsOf, withEdits } from '../../util/shell-commands.js'
import { shellQuote } from '../../util/shell.js'
import { listedPath, overall, type Reported, type WatchedRun, type Watcher } from '../shared/report.js'
import { constraintOf, dependsOnToolchain } from './constraints.js'
import { directivesOf } from './go-mod.js'
import { testFunctionsIn } from './test-functions.js'

const OUTCOMES: Partial<Record<string, Reported>> = { pass: 'passed', fail: 'failed', skip: 'skipped' }
const LISTED = `{{.ImportPath}}{{"\\t"}}{{.Dir}}{{range .TestGoFiles}}{{"\\t"}}{{.}}{{end}}{{range .XTestGoFiles}}{{"\\t"}}{{.}}{{end}}`

/** `go test -json` tells which functions ran, and `go list` which files were built with them. */
export const watcher: Watcher = (run) => {
  const { command, root, scratch, files } = run
  // A program that reads the output expects it as it was.
  const calls = simpleCommandsOf(command).filter(
    ({ words, end }) =>
      words[0]?.value === 'go' &&
      words[1]?.value === 'test' &&
      !/^\s*\|(?!\|)/.test(command.slice(end)) &&
      !command.slice(words[0].pos, end).includes('>'),
  )
  if (calls.length === 0) return undefined
  const listing = join(scratch, 'go-packages')
  const given = calls.flatMap(({ words }) => words.map(({ value }) => value))
  const edits = calls.map((call) => {
    const values = call.words.map(({ value }) => value)
    const options = [
      ...optionValues(values, /^--?tags$/).map((tags) => shellQuote(`-tags=${tags}`)),
      ...values.filter((word) => /^-(?:race|mod=\w+)$/.test(word)),
    ]
    const packages = call.words.filter(({ value }) => /^\.(?:\/|$)|\/\.\.\.$/.test(value)).map(({ text }) => text)
    const list = [
      ...call.assignments.map(({ text }) => text),
      'go list -e -f',
      shellQuote(LISTED),
      ...options,
      ...(packages.length > 0 ? packages : ['./...']),
    ]
    const test = `${command.slice(call.pos, call.words[1]!.end)} -json${run.traced ? tracingOptions(run, run.traced) : ''}${command.slice(call.words[1]!.end, call.end)}`
    return [call, `{ ${list.join(' ')} >>${shellQuote(listing)} 2>/dev/null; ${test}; }`] as const
  })

  /** By package, the outcome of each test function, and under the empty name its own. */
  const results = new Map<string, Map<string, Reported>>()
  const held = new Map<string, string>()
  const isVerbose = given.some((word) => /^-(?:test\.)?v(?:=true)?$/.test(word))
  // A list of whole names is our own, and holds all the functions of the chosen files.
  const isFiltered = given.some((word) => /^-(?:test\.)?(?:run|skip)(?:=(?!\^\([^()]*\)\$$)|$)/.test(word))
  const onLine = (line: string): string => {
    const event = tableAt(line.startsWith('{') ? jsonOrUndefined(line) : undefined) as Partial<Record<string, string>>
    const { Action: action, Package: owner = '', Test: name = '', Output: output = '' } = event
    if (action === undefined) return line
    const outcome = OUTCOMES[action]
    if (outcome) results.set(owner, (results.get(owner) ?? new Map<string, Reported>()).set(name, outcome))
    if (given.includes('-json')) return line
    if (isVerbose || owner === '') return output
    // As without `-json`, only what fails is shown in full.
    const key = `${owner}\0${name.split('/')[0]!}`
    if (name === '' && !outcome && /^(?:ok|\?) /.test(output)) return output
    if (!output.startsWith('=== ')) held.set(key, (held.get(key) ?? '') + output)
    if (!outcome || name.includes('/')) return ''
    const keys = name === '' ? [...held.keys()].filter((each) => each.startsWith(key)).reverse() : [key]
    const shown = outcome === 'failed' ? keys.map((each) => held.get(each)).join('') : ''
    for (const each of keys) held.delete(each)
    return shown
  }

  return {
    command: withEdits(command, edits),
    onLine,
    read() {
      if (results.size === 0 || !existsSync(listing)) return undefined
      const packages = readFileSync(listing, 'utf8')
        .split('\n')
        .map((line) => line.split('\t'))
      const byFolder = groupedBy(packages, ([, folder]) => folder && (listedPath(root, folder) || '.'))
      const outcomeOf = (test: string): Reported | undefined => {
        const text = files.text(test) ?? ''
        const [owner = ''] = byFolder.get(parentOf(test))?.find((built) => built.includes(baseNameOf(test), 2)) ?? []
        const outcomes = results.get(owner)
        if (!outcomes) return owner === '' && dependsOnToolchain(constraintOf(text)) ? 'skipped' : undefined
        const names = testFunctionsIn(text)
        const own = overall(names.map((name) => outcomes.get(name)))
        if (own) return own
        // Its cases are run by another file's function, or `TestMain` chose to run none.
        const hasFunctions = /^func Test(?!Main\()(?![a-z])\w*\(/m.test(text.replace(/\/\*[^]*?\*\/|`[^`]*`/g, ''))
        if (!hasFunctions) return outcomes.get('') === 'passed' ? 'passed' : undefined
        return outcomes.get('') === 'passed' &&
          (isFiltered || (outcomes.size === 1 && !/-run|-skip/.test(process.env.GOFLAGS ?? '')))
          ? 'skipped'
          : undefined
      }
      return { outcomeOf }
    },
  }
}

/** Counters go into every module here, and into `os/exec` to show a child process. */
function tracingOptions({ root, scratch, files }: WatchedRun, { paths }: NonNullable<WatchedRun['traced']>): string {
  const modules = paths
    .filter((path) => baseNameOf(path) === 'go.mod')
    .flatMap((path) =>
      directivesOf(files.text(path) ?? '').flatMap(({ verb, words }) =>
        verb === 'module' ? [[words[0]!, join(root, parentOf(path))] as const] : [],
      ),
    )
    .sort(([a], [b]) => b.length - a.length)
  const file = join(scratch, 'go-modules')
  writeFileSync(file, JSON.stringify(modules))
  const wrapper = [process.execPath, packageFile('dist/reporters/go-exec.cjs'), file]
    .map((word) => `"${word}"`)
    .join(' ')
  return ` ${[`-exec=${wrapper}`, `-coverpkg=${[...modules.map(([name]) => `${name}/...`), 'os/exec'].join()}`].map(shellQuote).join(' ')}`
}
