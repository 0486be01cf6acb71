import { constants } from 'node:os'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import type { Shell } from '../../commands/shared/command.js'
import { plain } from '../../commands/shared/style.js'
import type { RunCommand } from '../../features/tests/plan/proof.js'
import { RepoContextError } from '../../output/errors.js'
import { maskCommand } from '../../repo/redaction/mask.js'
import { runProgram } from '../../util/process/programs.js'
import { clipLine } from '../../util/text.js'

const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
const LONGEST_ECHO = 400

/** Where standard output is for a receipt or a list, the commands print to standard error. */
export function shellOf(args: readonly string[], ownsOutput: boolean): Shell {
  return {
    args,
    runnerIn: (folder) => (shown, watched) => {
      process.stderr.write(`$ ${plain(clipLine(maskCommand(shown), LONGEST_ECHO))}\n`)
      return runInShell(watched, folder, ownsOutput)
    },
  }
}

/** Always `sh`, on Windows too: the commands are quoted for it, and `cmd.exe` would read a file's name as code. */
async function runInShell(
  { command, env, onLine }: Parameters<RunCommand>[1],
  cwd: string,
  ownsOutput: boolean,
): Promise<{ code: number; wasStopped: boolean }> {
  const PATH = [process.env.PATH ?? [], join(cwd, 'node_modules', '.bin')].flat().join(delimiter)
  let received: NodeJS.Signals | undefined
  const shownOn = ownsOutput ? 1 : 2
  const stdio = [0, onLine ? 'pipe' : shownOn, 2] as const
  const options = { cwd, env: { ...env, PATH }, stdio, buffer: false, cleanup: false } as const
  // A runner may write its headings to one stream and its results to the other, and they have to be read in order.
  const script = onLine ? `exec 2>&1\n${command}` : command
  const { exitCode, signal, code } = await runProgram(['sh', '-c', script], options, (child) => {
    if (onLine)
      createInterface({ input: child.stdout!, crlfDelay: Infinity }).on('line', (line) =>
        (ownsOutput ? process.stdout : process.stderr).write(onLine(`${line}\n`)),
      )
    const passOn = (each: NodeJS.Signals): boolean => child.kill((received = each))
    for (const each of PASSED_ON) process.on(each, passOn)
    child.once('exit', () => {
      for (const each of PASSED_ON) process.off(each, passOn)
    })
  })
  const stop = received ?? signal
  if (stop) return { code: 128 + constants.signals[stop], wasStopped: received !== undefined }
  if (exitCode !== undefined) return { code: exitCode, wasStopped: false }
  throw new RepoContextError(
    'not_found',
    `sh could not be started: ${code ?? 'it gave no cause'}`,
    'On Windows, run this from Git Bash.',
  )
}
