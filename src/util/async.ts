import { AsyncLocalStorage } from 'node:async_hooks'

export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>

/** Starts each piece of work once the one before it has ended, well or badly. */
export function turns(): InTurn {
  let latest: Promise<unknown> = Promise.resolve()
  return (work) => {
    const turn = latest.then(work)
    // Only that it ended is kept, and not what it gave.
    latest = turn.then(ignore, ignore)
    return turn
  }
}

function ignore(): undefined {
  return undefined
}

const signals = new AsyncLocalStorage<AbortSignal>()

/** Runs work that ends, with the processes that it starts, once the signal is aborted. */
export function cancellable<Result>(signal: AbortSignal, work: () => Result): Result {
  return signals.run(signal, work)
}

/** The abort signal of the call under way. Only a server's calls have one. */
export function currentSignal(): AbortSignal | undefined {
  return signals.getStore()
}

/** Throws if the call is cancelled. Long work that starts no process calls it between its steps. */
export function stopIfCancelled(): void {
  currentSignal()?.throwIfAborted()
}
