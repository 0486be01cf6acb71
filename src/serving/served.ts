import pLimit from 'p-limit'
import type * as z from 'zod/mini'
import type { Command } from '../commands/command.js'
import { execute, type Answer, type Request } from '../commands/execute.js'
import { PLAIN_TEXT } from '../commands/style.js'
import type { Outcome } from '../receipt/receipt.js'
import { CacheMemory } from '../repo/cache-memory.js'
import { projectAround } from '../repo/root.js'

/** Each call holds a listing and starts git, so more of them at once would cost memory and gain no time. */
const MOST_CALLS_AT_ONCE = 4

/** One repository of a server. Its index stays in memory, and each call still looks at the tree. */
export class Served {
  private readonly memory = new CacheMemory()
  private readonly whenFree = pLimit(MOST_CALLS_AT_ONCE)

  constructor(
    readonly id: string,
    readonly root: string,
    private readonly invocation: string,
  ) {}

  get isIndexed(): boolean {
    return this.memory.files.has('base')
  }

  /** Rejects only if the caller has left before its turn came. */
  ask<Input extends z.ZodMiniObject, Result extends Outcome<unknown>>(
    command: Command<Input, Result>,
    input: object,
    { signal, ...door }: Pick<Request, 'spell' | 'longestPage'> & { signal?: AbortSignal } = {},
  ): Promise<Answer<Result>> {
    const { root, memory, invocation } = this
    const rootArguments = root === projectAround(process.cwd()) ? [] : ['--root', root]
    return this.whenFree(() => {
      signal?.throwIfAborted()
      return execute(command, input, { root, memory, invocation, rootArguments, ...door, style: PLAIN_TEXT })
    })
  }
}
