import { constants } from 'node:os'
import { delimiter, join } from 'node:path'
import type { Shell } from '../../commands/shared/command.js'
import { plain } from '../../commands/shared/style.js'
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
    async run(commands, folder) {
      const codes: number[] = []
      for (const command of commands) {
        process.stderr.write(`$ ${plain(clipLine(maskCommand(command), LONGEST_ECHO))}\n`)
        const { code, wasStopped } = await runInShell(command, folder, ownsOutput)
        codes.push(code)
        if (wasStopped) break
      }
      return codes
    },
  }
}

/** Always `sh`, on Windows too: the commands are quoted for it, and `cmd.exe` would read a file's name as code. */
async function runInShell(
  command: string,
  cwd: string,
  ownsOutput: boolean,
): Promise<{ code: number; wasStopped: boolean }> {
  const PATH = [process.env.PATH ?? [], join(cwd, 'node_modules', '.bin')].flat().join(delimiter)
  let received: NodeJS.Signals | undefined
  const options = { cwd, env: { PATH }, stdio: [0, ownsOutput ? 1 : 2, 2], cleanup: false } as const
  const { exitCode, signal, code } = await runProgram(['sh', '-c', command], options, (child) => {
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
