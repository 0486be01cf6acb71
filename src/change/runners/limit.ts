/** Linux takes 128 KiB for the command of a shell. */
const LONGEST_COMMAND = 100_000

/** The commands for some tests, in as many parts as it takes for a shell to accept them. */
export function withinLimit(tests: readonly string[], commandsOf: (some: readonly string[]) => string[]): string[] {
  const commands = commandsOf(tests)
  if (tests.length < 2 || commands.every((command) => Buffer.byteLength(command) <= LONGEST_COMMAND)) return commands
  const half = tests.length >> 1
  return [tests.slice(0, half), tests.slice(half)].flatMap((some) => withinLimit(some, commandsOf))
}
