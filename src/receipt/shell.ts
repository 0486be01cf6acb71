/** One argument of a POSIX shell command, quoted only where it needs to be. */
export function shellQuote(argument: string): string {
  return /^[\w@%+,./:-][\w@%+,./:=-]*$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`
}

/** Text that no command line takes for an option. */
export function asArgument(text: string): string[] {
  return text.startsWith('-') ? ['--', text] : [text]
}
