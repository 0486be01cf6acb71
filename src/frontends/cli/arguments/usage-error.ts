import type { CommanderError } from 'commander'
import { COMMAND_LINE } from '../../../commands/all.js'
import { optionsOf, spellingOf } from '../../../commands/shared/options.js'
import { RepoContextError } from '../../../output/errors.js'

/** What the parser found wrong, with the likeliest remedy. `name` is empty if the arguments named no command. */
export function usageError({ code, message }: CommanderError, name: string, args: readonly string[]): RepoContextError {
  const problem = message.replace(/^error: /, '').replace('\n', ' ')
  const help = helpFor(code, name, args)
  if (code === 'commander.help') return usage('A command is missing.', help)
  if (code === 'commander.missingArgument') return usage(problem, argumentOf(name) ?? help)
  if (code === 'commander.unknownCommand' && isSentence(args) && !problem.includes('Did you mean'))
    return usage(problem, `To ask a question, put \`context\` before it. ${help}`)
  if (code !== 'commander.unknownOption' || !name) return usage(problem, help)
  if (/^unknown option '--format\b/.test(problem))
    return usage("unknown option '--format'", `For JSON, pass --json. ${help}`)
  return usage(problem, `${help} Text that starts with a dash goes after \`--\`.`)
}

function isSentence(args: readonly string[]): boolean {
  const words = args.filter((word) => !word.startsWith('-')).flatMap((word) => word.split(' '))
  return words.length > 1 && !COMMAND_LINE.some(({ name }) => words[0] === name.split(' ')[0])
}

function helpFor(code: string, name: string, args: readonly string[]): string {
  const meant = COMMAND_LINE.map((command) => command.name).filter(
    (known) => known.includes(' ') && args.includes(known.split(' ')[0]!),
  )
  const isUnnamed =
    !name || (code === 'commander.excessArguments' && meant.some((known) => known.startsWith(`${name} `)))
  if (!isUnnamed || meant.length === 0) return `Run \`repo-context ${name && `${name} `}--help\`.`
  return `Use ${meant
    .map((known) => `\`${known}\``)
    .join(', ')
    .replace(/, ([^,]+)$/, ' or $1')}.`
}

function argumentOf(name: string): string | undefined {
  const definition = COMMAND_LINE.find((known) => known.name === name)
  const spellings = definition ? optionsOf(definition.input).map(([, field]) => spellingOf(field)) : []
  const argument = spellings.find((spelling) => spelling.usage.startsWith('<'))
  return argument && `${argument.usage}: ${argument.description}.`
}

function usage(message: string, hint: string): RepoContextError {
  return new RepoContextError('usage', message, hint)
}
