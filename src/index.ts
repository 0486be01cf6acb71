import type * as z from 'zod/mini'
import { cacheCleanCommand, type cacheCleanInput, type CacheCleanData } from './commands/cache-clean/command.js'
import type { Command } from './commands/command.js'
import { contextCommand, type contextInput } from './commands/context/command.js'
import { execute } from './commands/execute.js'
import { indexCommand, type IndexData } from './commands/index/command.js'
import { readCommand, type readInput } from './commands/read/command.js'
import { searchCommand, type searchInput } from './commands/search/command.js'
import type { ContextData } from './context/data.js'
import type { ReadData } from './read/reading.js'
import type { Discovery, Outcome, Receipt } from './receipt/receipt.js'
import { findRoot, realFolder } from './repo/root.js'
import type { SearchData } from './search/select.js'

/** A repository to ask. It holds no state: every call sees the tree and the config as they are then. */
export interface RepoContext {
  readonly root: string
}

export type ContextOptions = Omit<z.input<typeof contextInput>, 'task'>
export type SearchOptions = Omit<z.input<typeof searchInput>, 'text'>
export type ReadOptions = Omit<z.input<typeof readInput>, 'ref'>
export type CacheCleanOptions = z.input<typeof cacheCleanInput>

export type ContextReceipt = Receipt<Discovery<ContextData>>
export type SearchReceipt = Receipt<Discovery<SearchData>>
export type ReadReceipt = Receipt<Outcome<ReadData>>
export type IndexReceipt = Receipt<Outcome<IndexData>>
export type CacheCleanReceipt = Receipt<Outcome<CacheCleanData>>

/**
 * Finds the root around a folder, as the command line does without `--root`. It throws if the folder does not exist.
 * The other functions never throw: they report a failure in their receipt.
 */
export function loadRepoContext(folder = '.'): RepoContext {
  return { root: findRoot(realFolder(folder)) }
}

/** `context`: the best source windows for a task that fit the budget. With `focus` or `stage` the task may be empty. */
export function findContext(context: RepoContext, task: string, options?: ContextOptions): Promise<ContextReceipt> {
  return receiptOf(contextCommand, context, { ...options, task })
}

/** `search`: lines that hold a text, each with its symbol and its kind. */
export function searchRepository(context: RepoContext, text: string, options?: SearchOptions): Promise<SearchReceipt> {
  return receiptOf(searchCommand, context, { ...options, text })
}

/** `read`: a file, a range, a symbol, a section or a commit. */
export function readRef(context: RepoContext, ref: string, options?: ReadOptions): Promise<ReadReceipt> {
  return receiptOf(readCommand, context, { ...options, ref })
}

/** `index`: builds the index ahead of time, and reports what is left out. */
export function buildIndex(context: RepoContext): Promise<IndexReceipt> {
  return receiptOf(indexCommand, context, {})
}

/** `cache clean` */
export function cleanCache(context: RepoContext, options?: CacheCleanOptions): Promise<CacheCleanReceipt> {
  return receiptOf(cacheCleanCommand, context, { ...options })
}

async function receiptOf<Input extends z.ZodMiniObject, Result extends Outcome<unknown>>(
  command: Command<Input, Result>,
  { root }: RepoContext,
  input: object,
): Promise<Receipt<Result>> {
  const rootArguments = root === findRoot(process.cwd()) ? [] : ['--root', root]
  return (await execute(command, input, { root, invocation: 'repo-context', rootArguments })).receipt
}
