import { AsyncLocalStorage } from 'node:async_hooks'

const signals = new AsyncLocalStorage<AbortSignal>()

/** Runs work that ends, with the processes that it starts, once the signal is aborted. */
export function cancellable<Result>(signal: AbortSignal, work: () => Result): Result {
  return signals.run(signal, work)
}

/** That of the call under way. Only a server's calls have one. */
export function currentSignal(): AbortSignal | undefined {
  return signals.getStore()
}

/** For long work that starts no process, to call between its steps. */
export function stopIfCancelled(): void {
  currentSignal()?.throwIfAborted()
}
