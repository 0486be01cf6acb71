import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { groupedBy } from '../../../util/collections.js'
import { packageFile } from '../../../util/package-files.js'
import { baseNameOf, parentOf } from '../../../util/paths.js'
import { simpleCommandsOf, withEdits } from '../../../util/shell-commands.js'
import { shellQuote } from '../../../util/shell.js'
import { readJUnit } from '../../shared/junit.js'
import {
  keepingInVariable,
  listedPath,
  overall,
  reporterLog,
  tally,
  type Report,
  type Reported,
  type WatchedRun,
  type Watcher,
} from '../../shared/report.js'
import { LOG_VARIABLE, PRELOAD_VARIABLE } from './reporters/log.js'

/** Node loads our reporter by itself, so it finds the runner behind any script or wrapper. */
export const watcher: Watcher = (run) => {
  const preload = `--require ${JSON.stringify(packageFile('dist/reporters/preload.cjs'))} `
  const log = reporterLog(run, LOG_VARIABLE, sourceFinder(run))
  const runtimes = withJUnitReports(run)
  return {
    command: keepingInVariable(runtimes.command, 'NODE_OPTIONS', `"$${PRELOAD_VARIABLE}"`),
    env: { ...log.env, [PRELOAD_VARIABLE]: preload, NODE_OPTIONS: preload + (process.env.NODE_OPTIONS ?? '') },
    read() {
      const reports = [log.read() ?? [], runtimes.read() ?? []].flat()
      return {
        outcomeOf: (test) => overall(reports.map((report) => report.outcomeOf(test))),
        isPartial: reports.every(({ isPartial }) => isPartial),
      }
    },
  }
}

/** Bun and Deno are asked for a report by an option. */
function withJUnitReports({ command, root, scratch }: WatchedRun): { command: string; read: () => Report | undefined } {
  const calls = simpleCommandsOf(command)
    .filter(({ words }) => /^(?:bun|deno)$/.test(words[0]?.value ?? '') && words[1]?.value === 'test')
    .filter(({ words }) => !words.some(({ value }) => /^--(?:reporter|junit-path)/.test(value)))
    .map(({ words, folder }, at) => ({ words, folder, file: join(scratch, `${at}.xml`) }))
  const edits = calls.map(({ words, file }) => {
    const option = words[0]!.value === 'bun' ? '--reporter=junit --reporter-outfile' : '--junit-path'
    return [words[1]!, `test ${option}=${shellQuote(file)}`] as const
  })
  return {
    command: withEdits(command, edits),
    read() {
      const written = calls.filter(({ file }) => existsSync(file))
      const outcomes = new Map<string, Reported>()
      for (const { file, folder } of written)
        for (const { own, suite, outcome } of readJUnit(file))
          tally(outcomes, listedPath(root, resolve(root, folder, suite.file ?? own.file ?? suite.name ?? '')), outcome)
      return written.length > 0 ? { outcomeOf: (test) => outcomes.get(test) } : undefined
    },
  }
}

/** A compiled test has the name of its source, and the last of its folders. */
function sourceFinder({ files, tests }: WatchedRun): (path: string) => string {
  const stemOf = (path: string): string => path.replace(/\.\w+$/, '')
  const byName = groupedBy(tests, (test) => stemOf(baseNameOf(test)))
  return (path) => {
    if (files.has(path)) return path
    const folders = new Set(parentOf(path).split('/'))
    const lacking = (test: string): number =>
      parentOf(test)
        .split('/')
        .filter((name) => !folders.has(name)).length
    return (
      (byName.get(stemOf(baseNameOf(path))) ?? [])
        .filter((test) => lacking(test) <= 1)
        .sort((a, b) => lacking(a) - lacking(b))[0] ?? path
    )
  }
}
