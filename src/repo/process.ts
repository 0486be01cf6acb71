import { spawn } from 'node:child_process'
import { stopIfCancelled } from './cancellation.js'
import { endWithCall } from './process-tree.js'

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

/** Runs a program without a shell. Rejects only when it cannot be started, or the call is cancelled. */
export function runProcess(file: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  return new Promise((resolve, reject) => {
    const { cwd, env, input } = options
    stopIfCancelled()
    const stdin = input === undefined ? 'ignore' : 'pipe'
    const child = spawn(file, args, { cwd, env, stdio: [stdin, 'pipe', 'pipe'], windowsHide: true })
    // Git removes its lock files on this signal.
    endWithCall(child, 'SIGTERM', reject)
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
