import { isatty } from 'node:tty'
import { CommanderError } from 'commander'
import { execute, failedAnswer, type Answer, type Request } from '../commands/execute.js'
import { Style } from '../commands/style.js'
import { RepoContextError } from '../receipt/errors.js'
import { exitCodeOf, type Outcome } from '../receipt/receipt.js'
import { findRoot, realFolder } from '../repo/root.js'
import { invocationOf } from './invocation.js'
import { buildProgram, type Parsed } from './program.js'
import { progressBar } from './progress.js'
import { readStandardInput } from './stdin.js'

/**
 * Sets the exit code and returns the name of the command, if it succeeded.
 * Exiting would cut off output that a slow reader has not taken yet.
 */
export async function main(args: readonly string[]): Promise<string | undefined> {
  // A reader that leaves early, such as `head`, is no error.
  process.stdout.on(
    'error',
    (error: NodeJS.ErrnoException) => (process.exitCode = error.code === 'EPIPE' ? process.exitCode : 1),
  )
  const json = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined).includes('--json')
  const answer = await answerTo(args.length > 0 ? args : ['--help'], json ? undefined : styleOf(process.env))
  if (!answer) return undefined
  process.exitCode = exitCodeOf(answer.receipt.status)
  const stream = json || process.exitCode === 0 ? process.stdout : process.stderr
  stream.write(answer.output)
  return answer.receipt.status === 'ok' ? answer.receipt.command : undefined
}

/** Undefined after the help or the version was printed. */
async function answerTo(
  args: readonly string[],
  style: Style | undefined,
): Promise<Answer<Outcome<unknown>> | undefined> {
  const seen: { name: string; parsed?: Parsed } = { name: '' }
  try {
    const program = buildProgram({
      onCommand: (name) => (seen.name = name),
      onParsed: (parsed) => (seen.parsed = parsed),
    })
    program.parse(args, { from: 'user' })
    const { command, input, root } = seen.parsed!
    if (input.task === '-') input.task = await readStandardInput()
    return await execute(command, input, requestOf(root, style))
  } catch (error) {
    if (!(error instanceof CommanderError)) return failedAnswer(seen.name, error, style)
    return error.exitCode === 0 ? undefined : failedAnswer(seen.name, usageError(error, seen.name), style)
  }
}

function requestOf(givenRoot: string | undefined, style: Style | undefined): Request {
  const workingFolder = realFolder(process.cwd())
  const nearestRoot = findRoot(workingFolder)
  const root = givenRoot === undefined ? nearestRoot : realFolder(givenRoot)
  return {
    root,
    workingFolder,
    style,
    invocation: invocationOf(process.argv[1]!, process.env),
    rootArguments: root === nearestRoot ? [] : ['--root', givenRoot!],
    onProgress: isatty(2) ? progressBar(process.stderr) : undefined,
  }
}

function styleOf(env: NodeJS.ProcessEnv): Style {
  return new Style(isatty(1), isatty(1) && !env.NO_COLOR && env.TERM !== 'dumb')
}

function usageError({ code, message }: CommanderError, name: string): RepoContextError {
  const help = `Run \`repo-context ${name && `${name} `}--help\`.`
  if (code === 'commander.help') return new RepoContextError('usage', 'A command is missing.', help)
  const hint =
    code === 'commander.unknownOption' && name ? `${help} Text that starts with a dash goes after \`--\`.` : help
  return new RepoContextError('usage', message.replace(/^error: /, '').replace('\n', ' '), hint)
}
