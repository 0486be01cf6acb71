import { spawn } from 'node:child_process'
import { constants } from 'node:os'
import { delimiter, join } from 'node:path'
import type { Shell } from '../commands/command.js'
import { plain } from '../commands/style.js'
import { clipLine } from '../receipt/clip.js'
import { RepoContextError } from '../receipt/errors.js'
import { maskCommand } from '../repo/never-shown/mask.js'
import { signalTree } from '../repo/process-tree.js'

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
function runInShell(command: string, cwd: string, ownsOutput: boolean): Promise<{ code: number; wasStopped: boolean }> {
  return new Promise((resolve, reject) => {
    const PATH = [process.env.PATH ?? [], join(cwd, 'node_modules', '.bin')].flat().join(delimiter)
    const child = spawn('sh', ['-c', command], {
      cwd,
      env: { ...process.env, PATH },
      stdio: [0, ownsOutput ? 1 : 2, 2],
    })
    let received: NodeJS.Signals | undefined
    const passOn = (signal: NodeJS.Signals): void => signalTree(child.pid!, (received = signal))
    for (const signal of PASSED_ON) process.on(signal, passOn)
    child.on('error', ({ message }) => {
      reject(
        new RepoContextError('not_found', `sh could not be started: ${message}`, 'On Windows, run this from Git Bash.'),
      )
    })
    child.on('close', (code, signal) => {
      for (const each of PASSED_ON) process.off(each, passOn)
      const stop = received ?? signal
      resolve({ code: stop ? 128 + constants.signals[stop] : (code ?? 1), wasStopped: received !== undefined })
    })
  })
}
