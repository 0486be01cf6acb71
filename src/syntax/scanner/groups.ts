import { mirrorOf } from './syntax.js'

/** The index just past the bracket that closes the one at `at`, or -1. Angle brackets count as brackets. */
export function skipGroup(text: string, at: number): number {
  const opener = text[at]!
  const closer = mirrorOf(opener)
  let depth = 0
  let inString = false
  for (let index = at; index < text.length; index++) {
    const character = text[index]
    if (character === '\\') index++
    else if (character === '"' && text[index - 1] !== "'") inString = !inString
    else if (inString) continue
    else if (character === opener) depth++
    else if (character === closer && !isArrowHead(text, index) && --depth === 0) return index + 1
  }
  return -1
}

function isArrowHead(text: string, index: number): boolean {
  return text[index] === '>' && (text[index - 1] === '-' || text[index - 1] === '=')
}

/** The text without its type arguments, so that patterns need not match nested brackets. */
export function withoutGenerics(text: string): string {
  let result = ''
  let from = 0
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', from)) {
    const end = skipGroup(text, at)
    if (end < 0) break
    result += text.slice(from, at)
    from = end
  }
  return result + text.slice(from)
}
