/** A Markdown fence that is longer than any run of backticks in the text. */
export function fenceFor(text: string): string {
  return '`'.repeat((text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2) + 1)
}
