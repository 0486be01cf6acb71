import { fenceFor } from '../../../../util/text.js'
import { inLineEndsOf, malformed, stateOfText, withBlock, withoutBlock, type SetupPart } from './part.js'

const BEGIN = '<!-- repo-context:begin -->'
const END = '<!-- repo-context:end -->'

function blockOf(invocation: string): string {
  const fence = fenceFor(invocation)
  return `${BEGIN}

## Finding code

Before you grep or open files, ask for the code that the task needs. After an edit, ask which tests to run. Use the MCP
tools \`context_pack\` and \`test_affected\`, or:

${fence}sh
${invocation} context "TASK"
${invocation} test affected
${fence}

${END}
`
}

/** A few lines in a rule file, between two marks. */
export function ruleLines(path: string, invocation: string): SetupPart {
  const block = blockOf(invocation)
  const find = (text: string): { start: number; end: number } | undefined => {
    const [begins, ends] = [BEGIN, END].map((mark) => [
      ...text.matchAll(new RegExp(`(?<=^\\ufeff?)${mark}[ \\t]*(?:\\r?\\n|$)`, 'gm')),
    ])
    const [[begin], [end]] = [begins!, ends!]
    if (!begin && !end) return undefined
    if (begin && end && begins!.length + ends!.length === 2 && begin.index < end.index)
      return { start: begin.index, end: end.index + end[0].length }
    throw malformed(path, `it must have ${BEGIN} once, and after it ${END} once`)
  }
  return {
    kind: 'rules',
    path,
    stateIn(text) {
      const found = find(text)
      return stateOfText(found ? text.slice(found.start, found.end) : '', invocation, blockOf, /^(.*) test affected$/m)
    },
    put(text) {
      const found = find(text)
      return found
        ? text.slice(0, found.start) + inLineEndsOf(text, block) + text.slice(found.end)
        : withBlock(text, block)
    },
    drop(text) {
      const { start, end } = find(text)!
      return withoutBlock(text, start, end)
    },
  }
}
