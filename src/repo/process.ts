import { spawn } from 'node:child_process'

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

/** Runs a program without a shell. Rejects only when it cannot be started. */
export function runProcess(file: string, args: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  return new Promise((resolve, reject) => {
    const { cwd, env, input } = options
    const stdin = input === undefined ? 'ignore' : 'pipe'
    const child = spawn(file, args, { cwd, env, stdio: [stdin, 'pipe', 'pipe'], windowsHide: true })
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
