import type * as z from 'zod/mini'
import type { Repository } from '../config/repository.js'
import type { Progress } from '../indexing/refresh.js'
import type { Outcome } from '../receipt/receipt.js'
import type { Style } from './style.js'

/** One command, defined once. Help, validation, the library's types and the published schemas derive from it. */
export interface Command<
  Input extends z.ZodMiniObject = z.ZodMiniObject,
  Result extends Outcome<unknown> = Outcome<unknown>,
> {
  name: string
  summary: string
  examples: string[]
  /** Each field is made with `option`. */
  input: Input
  /** The work is loaded only when the command runs: start-up would otherwise cost more than the query. */
  load(): Promise<Implementation<z.output<Input>, Result>>
}

export interface Implementation<Input, Result> {
  run(call: Call<Result>, input: Input): Promise<Result>
  view(result: Result, style: Style): string
}

/** What a running command may ask of its surroundings. */
export interface Call<Result> {
  repository: Repository
  /** Exactly what would be printed for a result, so that a budget can be kept. */
  render: (result: Result) => string
  /** One of our commands, as this user can run it. */
  spell: (...args: string[]) => string
  onProgress: Progress | undefined
}
