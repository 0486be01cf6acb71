import { RepoContextError } from '../receipt/errors.js'
import { tryGit } from '../repo/git.js'
import { runProcess, type ProcessResult } from '../repo/process.js'
import type { Grep, Match, Pattern } from './pattern.js'

/** Paths are passed by name, so that only listed files are searched. A command line has a size limit. */
const BATCH_CHARACTERS = process.platform === 'win32' ? 24_000 : 200_000

/** With `--crlf`, ripgrep ends its own lines that way too. */
const COUNT_LINE = /([^\0]+)\0(\d+)\r?\n/gy
const MATCH_LINE = /([^\0]+)\0(\d+)[\0:](\d+)[\0:][^\n]*\n/gy

type Run = (pattern: Pattern, args: string[], most?: number) => Promise<ProcessResult>

/** The packaged ripgrep, else one on PATH, else `git grep` with a warning. */
export async function openGrep(root: string, warn: (warning: string) => void): Promise<Grep> {
  const packaged = await import('@vscode/ripgrep').then(
    ({ rgPath }) => [rgPath],
    () => [],
  )
  const programs = [...packaged, 'rg']
  const run: Run = async (pattern, args, most) => {
    const shared = [...(pattern.word ? ['-w'] : []), ...(pattern.ignoreCase ? ['-i'] : []), '-a', '-H', '--color=never']
    for (let program = programs[0]; program !== undefined; program = programs[0]) {
      const own = [
        '--no-config',
        '--no-messages',
        '--no-heading',
        '--null',
        '--crlf',
        '-M1',
        ...(most ? [`-m${most}`] : []),
      ]
      const syntax = pattern.regex ? [] : ['-F']
      const result = await runProcess(program, [...own, ...syntax, ...shared, '-e', pattern.text, ...args], {
        cwd: root,
      }).catch(() => undefined)
      if (result) return result
      programs.shift()
      if (programs.length === 0)
        warn('ripgrep was not found, so git grep searched instead; its regular expressions differ a little.')
    }
    const own = ['grep', '--no-index', '--no-textconv', '-z', pattern.regex ? '-P' : '-F']
    const config = ['grep.fullName=false', 'grep.lineNumber=false', 'grep.column=false']
    return tryGit(root, [...own, ...shared, '-e', pattern.text, ...args], { config, env: { LC_ALL: 'C.UTF-8' } })
  }
  return {
    async count(pattern, paths) {
      const rows = await inBatches(paths, COUNT_LINE, (batch) => run(pattern, ['-c', '--', ...batch]))
      return new Map(rows.map(([path, count]) => [path!, Number(count)]))
    },
    async find(pattern, paths, most) {
      const found = new Map<string, Match[]>(paths.map((path) => [path, []]))
      const rows = await inBatches(paths, MATCH_LINE, (batch) => run(pattern, ['-n', '--column', '--', ...batch], most))
      for (const [path, line, column] of rows)
        found.get(path!)?.push({ line: Number(line), column: Number(column) - 1 })
      for (const matches of found.values()) matches.splice(most)
      return found
    },
  }
}

async function inBatches(
  paths: readonly string[],
  row: RegExp,
  run: (batch: string[]) => Promise<ProcessResult>,
): Promise<string[][]> {
  const batches: string[][] = []
  let used = Infinity
  for (const path of paths) {
    if (used > BATCH_CHARACTERS) [used] = [0, batches.push([])]
    // To ripgrep a bare `-` is the standard input.
    batches.at(-1)!.push(path === '-' ? './-' : path)
    used += path.length + 9
  }
  const rows: string[][] = []
  for (const batch of batches) {
    const { code, stdout, stderr } = await run(batch)
    // A file that has just vanished also gives status 2, but silently.
    if (code === null || (code > 1 && stderr !== '')) throw failure(stderr)
    for (const [, path = '', ...figures] of stdout.toString().matchAll(row))
      rows.push([path.replace(/^\.\//, ''), ...figures])
  }
  return rows
}

function failure(stderr: string): RepoContextError {
  const reason = (/^error: (.*)/m.exec(stderr)?.[1] ?? stderr.split('\n')[0] ?? '').replace(/^(?:rg|fatal): /, '')
  if (!/regex|-e option|literal/.test(stderr))
    return new RepoContextError('search_failed', `The search failed: ${reason}`, 'Try it again.')
  return new RepoContextError(
    'usage',
    `<text> is not a valid regular expression: ${reason}`,
    'Escape its special characters, or drop --regex.',
  )
}
