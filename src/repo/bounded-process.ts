import { spawn } from 'node:child_process'
import { systemCodeOf } from '../receipt/errors.js'
import { stopIfCancelled } from './cancellation.js'
import { endWithCall, signalTree } from './process-tree.js'

export interface Bounds {
  milliseconds: number
  /** Of standard output. */
  bytes: number
}

/** A process that has ended gets this long for its pipes to drain: a child of its own may hold them open for ever. */
const DRAIN_MS = 100
const KEPT_ERROR_BYTES = 2000

/** Runs a program that may hang, crash or flood. `failure` continues a sentence that starts with its name. */
export function runBounded(
  [file, ...args]: readonly string[],
  cwd: string,
  input: string,
  bounds: Bounds,
): Promise<{ output: string } | { failure: string; stderr: string }> {
  return new Promise((resolve, reject) => {
    stopIfCancelled()
    const child = spawn(file!, args, { cwd, windowsHide: true })
    endWithCall(child, 'SIGKILL', reject)
    const chunks: Buffer[] = []
    let [bytes, stderr] = [0, '']
    let timer = setTimeout(() => finish(`gave no answer within ${bounds.milliseconds} ms`), bounds.milliseconds)
    function finish(failure?: string): void {
      clearTimeout(timer)
      child.removeAllListeners('exit').removeAllListeners('close')
      if (child.pid !== undefined && child.exitCode === null && child.signalCode === null)
        signalTree(child.pid, 'SIGKILL')
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy()
      resolve(failure === undefined ? { output: Buffer.concat(chunks).toString() } : { failure, stderr })
    }
    const ended = (code: number | null, signal: string | null): void =>
      finish(code === 0 ? undefined : signal ? `was ended by ${signal}` : `exited with code ${code!}`)
    child.stdout.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > bounds.bytes) finish(`printed more than ${bounds.bytes} bytes`)
      else chunks.push(chunk)
    })
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-KEPT_ERROR_BYTES)))
    child.on('error', (error) => finish(`could not be started (${systemCodeOf(error) ?? error.message})`))
    child.on('close', ended)
    child.on('exit', (code, signal) => {
      clearTimeout(timer)
      timer = setTimeout(() => setImmediate(ended, code, signal), DRAIN_MS)
    })
    child.stdin.on('error', () => undefined).end(input)
  })
}
