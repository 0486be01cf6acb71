import type * as z from 'zod/mini'
import { Repository } from '../config/repository.js'
import type { Progress } from '../indexing/refresh.js'
import { InvalidError, type Problem } from '../receipt/problems.js'
import type { Outcome, Receipt } from '../receipt/receipt.js'
import { shellQuote } from '../receipt/shell.js'
import type { CacheMemory } from '../repo/cache-memory.js'
import { requireNode } from '../repo/checksum.js'
import { COMMANDS, SERVERS } from './all.js'
import type { Call, Command, Shell } from './command.js'
import { encodingWarnings } from './encodings.js'
import { failedAnswer } from './failure.js'
import { parseInput } from './options.js'
import { Printer, withConfigWarnings } from './printer.js'
import type { Style } from './style.js'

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
  /** For a door that has its own way to make some calls. */
  spell?: (args: readonly string[]) => string | undefined
  /** Of the door's own, about how it read the input. */
  warnings?: string[]
  longestPage?: number
  memory?: CacheMemory
  onProgress?: Progress
  shell?: Shell
}

export interface Answer<Result extends Outcome<unknown>> {
  receipt: Receipt<Result>
  /** For standard output. */
  output: string
  /** For standard error: a failure as text, or warnings that must stay out of the output. */
  aside: string
  /** Where it does not follow from the status. */
  exitCode?: number
}

/** Runs a command for any door. It never throws: a failure is a receipt too. */
export async function execute<Input extends z.ZodMiniObject, Result extends Outcome<unknown>>(
  command: Command<Input, Result>,
  given: object,
  request: Request,
): Promise<Answer<Result>> {
  const { root, workingFolder, memory, style, rootArguments, onProgress, shell } = request
  let viewProblems: ((problems: readonly Problem[]) => string | undefined) | undefined
  try {
    requireNode()
    const input = parseInput(command.input, given)
    const viewing = { input, root }
    const [opened, loaded] = await Promise.allSettled([
      Repository.open(root, { workingFolder, memory, readsConfig: !command.replacesConfig?.(input) }),
      command.load(),
    ])
    const implementation = valueOf(loaded)
    viewProblems = (problems) => style && implementation.viewProblems?.(problems, style, viewing)
    const repository = valueOf(opened)
    const invocation = repository.config.commands?.invocation ?? request.invocation
    const isMeasured = input.measureSavings === true || input.recordUsage === true
    const measuring = isMeasured
      ? await (await import('./measuring.js')).measuringOf(command, input, repository, onProgress)
      : {}
    const warnsOfEncodings = encodingWarnings(repository.notUnicode, command.name, input)
    const printer = new Printer<Result>(
      { name: command.name, printsAFile: command.printsAFile?.(input) ?? false },
      ({ data, warnings }) => [
        ...withConfigWarnings(repository.warnings, warnings),
        ...(request.warnings ?? []),
        ...warnsOfEncodings(data),
      ],
      style && { style, view: (result) => implementation.view(result, style, viewing) },
      measuring.shown,
    )
    const call: Call<Result> = {
      repository,
      render: printer.render,
      renderJson: printer.renderJson,
      spell: (...args) =>
        request.spell?.(args) ?? [invocation, ...[...rootArguments, ...args].map(shellQuote)].join(' '),
      startedAs: request.invocation,
      commandNames: [...COMMANDS, ...SERVERS].map(({ name }) => name),
      onProgress,
      longestPage: request.longestPage,
      shell,
    }
    const result = await implementation.run(call, input)
    measuring.record?.(result, printer.answerTokensOf(result))
    return {
      receipt: printer.receiptOf(result),
      output: printer.render(result),
      aside: printer.asideOf(result),
      exitCode: implementation.exitCodeOf?.(result),
    }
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
