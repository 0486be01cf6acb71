export const LONGEST_GLOB = 1000
const MOST_WILDCARDS = 10
const MOST_WILDCARDS_IN_A_NAME = 4

export const SIMPLER_GLOBS = `Use at most ${LONGEST_GLOB} characters and ${MOST_WILDCARDS} wildcards: ${MOST_WILDCARDS_IN_A_NAME} in one name, and none in a repeated group.`

const INNERMOST_GROUP = /[{(]([^{}()]*)[})]/g
/** A repetition of a group that may repeat itself, as in `(a|aa)+` and `+(a*)`. */
const OPEN_REPETITION = /[})]\+(?!\()|[*+]\([^()*]*[*(]/
const GROUP = '\0'

/** A glob becomes a regular expression, whose time to fail multiplies with each wildcard and each choice. */
export function isTooComplex(glob: string): boolean {
  if (glob.length > LONGEST_GLOB || OPEN_REPETITION.test(glob)) return true
  const worst = worstChoiceOf(glob)
  return weightOf(worst) > MOST_WILDCARDS || worst.split('/').some((name) => starsIn(name) > MOST_WILDCARDS_IN_A_NAME)
}

/** The glob with a mark and the heaviest choice in place of each group, so that a long list of plain choices is cheap. */
function worstChoiceOf(glob: string): string {
  const heaviest = (choices: string): string => choices.split(/[,|]/).sort((a, b) => weightOf(b) - weightOf(a))[0]!
  const reduced = glob.replace(INNERMOST_GROUP, (_, choices: string) => GROUP + heaviest(choices))
  return reduced === glob ? glob : worstChoiceOf(reduced)
}

function weightOf(glob: string): number {
  return starsIn(glob) + glob.split(GROUP).length - 1
}

function starsIn(glob: string): number {
  return glob.match(/[*+]+/g)?.length ?? 0
}

/** The folder in which a glob starts to choose, or the path itself where it is no glob. */
export function beforeWildcard(glob: string): string {
  const star = glob.indexOf('*')
  return star < 0 ? glob : glob.slice(0, glob.lastIndexOf('/', star) + 1)
}
