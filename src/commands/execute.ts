import type * as z from 'zod/mini'
import { Repository } from '../config/repository.js'
import type { Progress } from '../indexing/refresh.js'
import { InvalidError, type Problem } from '../receipt/problems.js'
import { jsonLine, seal, type Envelope, type Outcome, type Receipt } from '../receipt/receipt.js'
import { shellQuote } from '../receipt/shell.js'
import { COMMANDS } from './all.js'
import type { Command } from './command.js'
import { failedAnswer } from './failure.js'
import { parseInput } from './options.js'
import { oneLine, type Style } from './style.js'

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
  /** For standard output. */
  output: string
  /** For standard error: a failure as text, or warnings that must stay out of the output. */
  aside: string
}

/** Runs a command for any door. It never throws: a failure is a receipt too. */
export async function execute<Input extends z.ZodMiniObject, Result extends Outcome<unknown>>(
  command: Command<Input, Result>,
  given: object,
  request: Request,
): Promise<Answer<Result>> {
  const { root, style, rootArguments, onProgress } = request
  let viewProblems: ((problems: readonly Problem[]) => string | undefined) | undefined
  try {
    const input = parseInput(command.input, given)
    const viewing = { input, root }
    const [opened, loaded] = await Promise.allSettled([
      Repository.open(root, request.workingFolder, !command.replacesConfig?.(input)),
      command.load(),
    ])
    const implementation = valueOf(loaded)
    viewProblems = (problems) => style && implementation.viewProblems?.(problems, style, viewing)
    const repository = valueOf(opened)
    const invocation = repository.config.commands?.invocation ?? request.invocation
    const warningsOf = (result: Result): string[] => [
      ...boundedWarnings(repository.warnings),
      ...(result.warnings ?? []),
    ]
    const receiptOf = (result: Result): Envelope & Result =>
      seal(command.name, { ...result, warnings: warningsOf(result) })
    const notesOf = (result: Result): string =>
      style
        ? warningsOf(result)
            .map((warning) => `${style.colors.yellow('warning:')} ${oneLine(warning)}\n`)
            .join('')
        : ''
    const renderJson = (result: Result): string => jsonLine(receiptOf(result))
    const render = (result: Result): string =>
      style
        ? `${implementation.view(result, style, viewing)}\n${command.printsAFile ? '' : notesOf(result)}`
        : renderJson(result)
    const spell = (...args: string[]): string => [invocation, ...[...rootArguments, ...args].map(shellQuote)].join(' ')
    const commandNames = COMMANDS.map(({ name }) => name)
    const result = await implementation.run(
      { repository, render, renderJson, spell, startedAs: request.invocation, commandNames, onProgress },
      input,
    )
    return { receipt: receiptOf(result), output: render(result), aside: command.printsAFile ? notesOf(result) : '' }
  } catch (error) {
    const answer = failedAnswer(command.name, error, style)
    const report = error instanceof InvalidError ? viewProblems?.(error.problems) : undefined
    return report === undefined ? answer : { ...answer, output: `${report}\n`, aside: '' }
  }
}

function valueOf<Value>(settled: PromiseSettledResult<Value>): Value {
  if (settled.status === 'rejected') throw settled.reason
  return settled.value
}

const MOST_CONFIG_WARNINGS = 3

/** Warnings count against every budget, so a messy config must not crowd the answer out. */
function boundedWarnings(warnings: readonly string[]): readonly string[] {
  const extra = warnings.length - MOST_CONFIG_WARNINGS
  return extra > 1 ? [...warnings.slice(0, MOST_CONFIG_WARNINGS), `The config has ${extra} more warnings.`] : warnings
}
