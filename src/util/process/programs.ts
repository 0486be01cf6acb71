import { currentSignal, stopIfCancelled } from '../async.js'
import type { Options, Result, ResultPromise } from './execa.js'
import { signalTree } from './process.js'

/** A process that has ended gets this long for its pipes to drain: a child of its own may hold them open for ever. */
const DRAIN_MS = 100

/**
 * Runs somebody else's program through execa, and rejects only if the call is cancelled. `watch` gets the running process.
 * By itself execa would signal that process alone, and then wait for whatever it had started.
 */
export async function runProgram<const Given extends Options>(
  [file, ...args]: readonly string[],
  options: Given,
  watch?: (child: ResultPromise) => void,
): Promise<Result<Given & { reject: false }>> {
  const { execa } = await import('./execa.js')
  stopIfCancelled()
  const settings: Options = { reject: false, stripFinalNewline: false, cancelSignal: currentSignal(), ...options }
  const child = execa(file!, args, settings)
  const { pid } = child
  if (pid !== undefined) {
    child.kill = (signal?: unknown) => {
      const isRunning = child.exitCode === null && child.signalCode === null
      if (isRunning) signalTree(pid, (signal ?? options.killSignal ?? 'SIGTERM') as NodeJS.Signals)
      return isRunning
    }
    child.once('exit', () => {
      const closePipes = (): void => {
        for (const pipe of child.stdio) pipe?.destroy()
      }
      setTimeout(() => setImmediate(closePipes), DRAIN_MS).unref()
    })
    watch?.(child)
  }
  const result = await child
  stopIfCancelled()
  return result as unknown as Result<Given & { reject: false }>
}
