import type * as z from 'zod/mini'
import { Repository } from '../config/repository.js'
import type { Progress } from '../indexing/refresh.js'
import { messageOf, RepoContextError, systemCodeOf } from '../receipt/errors.js'
import {
  failureOf,
  jsonLine,
  seal,
  type Envelope,
  type Failure,
  type Outcome,
  type Receipt,
} from '../receipt/receipt.js'
import { shellQuote } from '../receipt/shell.js'
import { maskTokens } from '../repo/never-shown/tokens.js'
import type { Command } from './command.js'
import { parseInput } from './options.js'
import { plain, type Style } from './style.js'

/** How a door wants a command run and its answer printed. */
export interface Request {
  root: string
  /** Where the user stands; paths may be relative to it. */
  workingFolder?: string
  /** Absent for JSON. */
  style?: Style
  /** How the tool was started, as shell text, unless the config says otherwise. */
  invocation: string
  /** Arguments that a printed command needs to reach the same root. */
  rootArguments: string[]
  onProgress?: Progress
}

export interface Answer<Result extends Outcome<unknown>> {
  receipt: Receipt<Result>
  output: string
}

/** Runs a command for any door. It never throws: a failure is a receipt too. */
export async function execute<Input extends z.ZodMiniObject, Result extends Outcome<unknown>>(
  command: Command<Input, Result>,
  given: object,
  request: Request,
): Promise<Answer<Result>> {
  try {
    const input = parseInput(command.input, given)
    const [repository, implementation] = await Promise.all([
      Repository.open(request.root, request.workingFolder),
      command.load(),
    ])
    const { style, rootArguments, onProgress } = request
    const invocation = repository.config.commands?.invocation ?? request.invocation
    const warningsOf = (result: Result): string[] => [
      ...boundedWarnings(repository.warnings),
      ...(result.warnings ?? []),
    ]
    const receiptOf = (result: Result): Envelope & Result =>
      seal(command.name, { ...result, warnings: warningsOf(result) })
    const render = (result: Result): string => {
      if (!style) return jsonLine(receiptOf(result))
      const notes = warningsOf(result).map((warning) => `${style.colors.yellow('warning:')} ${plain(warning)}`)
      return `${[implementation.view(result, style), ...notes].join('\n')}\n`
    }
    const spell = (...args: string[]): string => [invocation, ...[...rootArguments, ...args].map(shellQuote)].join(' ')
    const result = await implementation.run({ repository, render, spell, onProgress }, input)
    return { receipt: receiptOf(result), output: render(result) }
  } catch (error) {
    return failedAnswer(command.name, error, request.style)
  }
}

export function failedAnswer(
  command: string,
  error: unknown,
  style: Style | undefined,
): { receipt: Envelope & Failure; output: string } {
  const { code, message, hint } = error instanceof RepoContextError ? error : unexpected(error)
  // A message may quote an argument or the config, and either may hold a token.
  const receipt = seal(command, failureOf(new RepoContextError(code, maskTokens(message), maskTokens(hint))))
  if (!style) return { receipt, output: jsonLine(receipt) }
  const { error: shown } = receipt
  return {
    receipt,
    output: `${style.colors.red(`${receipt.status}:`)} ${plain(shown.message)}\n${style.colors.dim('hint:')} ${plain(shown.hint)}\n`,
  }
}

const MOST_CONFIG_WARNINGS = 3

/** Warnings count against every budget, so a messy config must not crowd the answer out. */
function boundedWarnings(warnings: readonly string[]): readonly string[] {
  const extra = warnings.length - MOST_CONFIG_WARNINGS
  return extra > 1 ? [...warnings.slice(0, MOST_CONFIG_WARNINGS), `The config has ${extra} more warnings.`] : warnings
}

function unexpected(error: unknown): RepoContextError {
  const hint = systemCodeOf(error)
    ? 'Check the permissions and the free space there.'
    : 'This is a fault in repo-context. `cache clean --all` may get you past it; please report it.'
  return new RepoContextError('internal', messageOf(error), hint)
}
