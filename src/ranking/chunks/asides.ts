import type { SourceFile } from '../../code/files/source-file.js'
import { isCode, languageOf } from '../../languages/lookup.js'
import { LineKind, type Definition } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'
import type { Task } from '../task/task.js'

/** To cut fewer lines out of a window would save less than the heading of a second one costs. */
const FEWEST_LINES = 6

/** The inside of a long string counts as a comment in an outline, and does not open like one. */
const OPENS_COMMENT = /^\s*(?:\/[/*]|#|--|\{-|[rR]?(?:"""|''')|@\w*doc\b|=begin\b)/
const OPENS_DOCSTRING = /^\s*[rR]?(?:"""|''')\s*\w/

const ABOUT_COMMENTS =
  /\b(?:doc ?strings?|comments?|[a-z]{1,4}doc|docs?|document(?:s|ed|ation)?|typos?|licen[cs]e|copyright)\b/i
const ABOUT_OVERLOADS = /\b(?:overload(?:s|ed|ing)?|signatures?|typings?|type (?:hints?|annotations?))\b/i

/** What windows are cut around, in order of line: long comments and lists of overloads, unless the task is about them. */
export function asidesOf(file: SourceFile, { title, quotation }: Task): LineRange[] {
  if (!isCode(file.path) || !file.outline.lineKinds.includes(LineKind.code)) return []
  const isQuoted = ({ start, end }: LineRange): boolean =>
    file.lines.slice(start - 1, end).some((line) => quotation?.test(line))
  const comments = ABOUT_COMMENTS.test(title) ? [] : longComments(file)
  return joined([
    // A name recurs in the examples of its own doc comment, and is asked for as code.
    ...(quotation && title.includes(' ') ? comments.filter((comment) => !isQuoted(comment)) : comments),
    ...(ABOUT_OVERLOADS.test(title) ? [] : overloadLists(file)),
  ])
}

/** In order of line and apart from each other: a list of overloads holds their comments. */
function joined(ranges: readonly LineRange[]): LineRange[] {
  const apart: LineRange[] = []
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else apart.push({ start, end })
  }
  return apart
}

function longComments({ lines, outline: { lineKinds } }: SourceFile): LineRange[] {
  const comments: LineRange[] = []
  for (let row = lineKinds.indexOf(LineKind.comment); row >= 0; row = lineKinds.indexOf(LineKind.comment, row + 1)) {
    const first = row
    for (let next = row + 1; lineKinds[next] === LineKind.comment || lineKinds[next] === LineKind.blank; next++)
      if (lineKinds[next] === LineKind.comment) row = next
    if (row - first + 1 < FEWEST_LINES || !OPENS_COMMENT.test(lines[first]!)) continue
    // The summary of a docstring stays with the signature above it.
    comments.push({ start: first + (OPENS_DOCSTRING.test(lines[first]!) ? 2 : 1), end: row + 1 })
  }
  return comments
}

/** The signatures without a body that lead up to a function of the same name. */
function overloadLists({ path, lines, outline: { definitions } }: SourceFile): LineRange[] {
  const isOverload = languageOf(path)?.isOverload
  if (!isOverload) return []
  const isSignature = ({ start, end }: Definition): boolean => isOverload(lines.slice(start - 1, end))
  const lists: LineRange[] = []
  let first: Definition | undefined
  definitions.forEach((definition, at) => {
    const isCallable = definition.kind === 'function' || definition.kind === 'method'
    const isRepeated = isCallable && definitions[at + 1]?.qualifiedName === definition.qualifiedName
    if (isRepeated && isSignature(definition)) first ??= definition
    else if (first) {
      const isImplemented = definition.qualifiedName === first.qualifiedName && !isSignature(definition)
      if (isImplemented && definition.start - first.start >= FEWEST_LINES)
        lists.push({ start: first.start, end: definition.start - 1 })
      first = undefined
    }
  })
  return lists
}
