import { spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { currentSignal, stopIfCancelled } from '../async.js'

export interface ProcessResult {
  /** Null when a signal ended the process. */
  code: number | null
  stdout: Buffer
  stderr: string
}

export interface ProcessOptions {
  cwd: string
  env?: NodeJS.ProcessEnv
  input?: string
}

/** For git and ripgrep, which nearly every call starts and which loading execa would slow. Rejects only when it cannot be started, or the call is cancelled. */
export function runProcess(file: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  return new Promise((resolve, reject) => {
    const { cwd, env, input } = options
    stopIfCancelled()
    const stdin = input === undefined ? 'ignore' : 'pipe'
    const child = spawn(file, args, { cwd, env, stdio: [stdin, 'pipe', 'pipe'], windowsHide: true })

    endWithCall(child, reject)
    const stdout: Buffer[] = []
    const stderr: Buffer[] = []
    child.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk))
    child.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk))
    child.on('error', reject)
    child.on('close', (code) => {
      resolve({ code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString().trim() })
    })
    // A child that exits before reading its input reports the cause through its exit code.
    child.stdin?.on('error', () => undefined).end(input)
  })
}

/** If the call under way is cancelled while the child runs, signals its tree and passes on the reason. */
function endWithCall(child: ChildProcess, onEnded: (reason: Error) => void): void {
  const call = currentSignal()
  if (!call) return
  const end = (): void => {
    // Git removes its lock files on this signal.
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null)
      signalTree(child.pid, 'SIGTERM')
    onEnded(call.reason as Error)
  }
  call.addEventListener('abort', end, { once: true })
  child.once('exit', () => call.removeEventListener('abort', end))
}

/** Signals a process and all that it started. A process group of their own would cut them off from the terminal. */
export function signalTree(root: number, signal: NodeJS.Signals): void {
  const { stdout, error } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid='], { encoding: 'utf8' })
  const pairs = (error ? '' : stdout).split('\n').map((line) => line.trim().split(/\s+/).map(Number))
  const tree = new Set([root])
  for (const parent of tree) for (const [pid, ppid] of pairs) if (ppid === parent) tree.add(pid!)
  for (const pid of tree) {
    try {
      process.kill(pid, signal)
    } catch {
      // It has ended meanwhile.
    }
  }
}

/** Whether a shell would find a program of this name. */
export function isInstalled(name: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)))
}
