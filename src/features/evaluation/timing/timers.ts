import { mkdtempSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { RepoContextError } from '../../../output/errors.js'
import { discard } from '../../../repo/cache/private-state.js'
import { jsonOrUndefined } from '../../../util/loose-values.js'
import { runProcess, type ProcessOptions } from '../../../util/process/process.js'
import { runProgram } from '../../../util/process/programs.js'
import { shellQuote } from '../../../util/shell.js'
import { clipLine } from '../../../util/text.js'
import type { BenchData } from './data.js'

/** How long each of `runs` whole processes takes, in milliseconds. */
type Timer = (argv: readonly string[], runs: number, options: ProcessOptions) => Promise<number[]>

const exported = z.object({ results: z.tuple([z.object({ times: z.array(z.number()).check(z.minLength(1)) })]) })

export const TIMER: Record<BenchData['timer'], Timer> = {
  async hyperfine(argv, runs, options) {
    const folder = mkdtempSync(join(tmpdir(), 'repo-context-'))
    const file = join(folder, 'times.json')
    try {
      // Without a shell, hyperfine splits the command itself, by the shell's rules for quotes.
      const settings = ['-N', '--runs', String(runs), '--style', 'none', '--export-json', file]
      const command = ['hyperfine', ...settings, argv.map(shellQuote).join(' ')]
      const { exitCode, stderr } = await runProgram(command, { ...options, stdin: 'ignore' })
      const times =
        exitCode === 0 && exported.safeParse(jsonOrUndefined(readFileSync(file, 'utf8'))).data?.results[0].times
      if (times) return times.map((seconds) => seconds * 1000)
      const message = `hyperfine failed: ${clipLine(stderr.trim().split('\n')[0] || 'it gave no times', 300)}`
      throw new RepoContextError('bench_failed', message, 'Pass --timer built-in.')
    } finally {
      discard(folder)
    }
  },

  async 'built-in'([file, ...args], runs, options) {
    const times: number[] = []
    while (times.length < runs) {
      const start = performance.now()
      const { code } = await runProcess(file!, args, options)
      if (code !== 0)
        throw new RepoContextError('bench_failed', 'A scenario failed while it was timed.', 'Try it again.')
      times.push(performance.now() - start)
    }
    return times
  },
}

/** Hyperfine where there is one, unless the user chose. */
export async function chooseTimer(asked: BenchData['timer'] | undefined): Promise<BenchData['timer']> {
  if (asked === 'built-in') return asked
  const { exitCode } = await runProgram(['hyperfine', '--version'], { cwd: tmpdir() })
  if (exitCode === 0) return 'hyperfine'
  if (asked === undefined) return 'built-in'
  throw new RepoContextError('not_found', 'hyperfine is not on PATH.', 'Install it, or drop --timer.')
}
