import pLimit from 'p-limit'
import type * as z from 'zod/mini'
import type { Command } from '../commands/command.js'
import { execute, type Answer, type Request } from '../commands/execute.js'
import { PLAIN_TEXT } from '../commands/style.js'
import type { Outcome } from '../receipt/receipt.js'
import { CacheMemory } from '../repo/cache-memory.js'
import { cancellable } from '../repo/cancellation.js'
import { projectAround } from '../repo/root.js'

/** Each call holds a listing and starts git, so more of them at once would cost memory and gain no time. */
const MOST_CALLS_AT_ONCE = 4

/** One repository of a server. Its index stays in memory, and each call still looks at the tree. */
export class Served {
  private readonly memory = new CacheMemory()
  private readonly whenFree = pLimit(MOST_CALLS_AT_ONCE)
  private readonly cancels = new Set<() => void>()
  private isStopped = false

  constructor(
    readonly id: string,
    readonly root: string,
    private readonly invocation: string,
  ) {}

  get isIndexed(): boolean {
    return this.memory.files.has('base')
  }

  /** Rejects only if the call is cancelled before its turn comes. */
  ask<Input extends z.ZodMiniObject, Result extends Outcome<unknown>>(
    command: Command<Input, Result>,
    input: object,
    { signal, ...door }: Pick<Request, 'spell' | 'longestPage'> & { signal?: AbortSignal } = {},
  ): Promise<Answer<Result>> {
    const { root, memory, invocation } = this
    const rootArguments = root === projectAround(process.cwd()) ? [] : ['--root', root]
    const call = new AbortController()
    const cancel = (): void => call.abort(new Error('The call was cancelled.'))
    if (signal?.aborted || this.isStopped) cancel()
    signal?.addEventListener('abort', cancel)
    this.cancels.add(cancel)
    return this.whenFree(() => {
      call.signal.throwIfAborted()
      const request = { root, memory, invocation, rootArguments, ...door, style: PLAIN_TEXT }
      return cancellable(call.signal, () => execute(command, input, request))
    }).finally(() => {
      signal?.removeEventListener('abort', cancel)
      this.cancels.delete(cancel)
    })
  }

  /** Cancels every call, with the processes that it started. */
  stop(): void {
    this.isStopped = true
    for (const cancel of this.cancels) cancel()
  }
}
