import { matchAt, type TextSpan } from './spans.js'

/** The span is that of the text between the quotes. */
export interface StringLiteral extends TextSpan {
  quote: string
  /** The position after the closing quote. */
  after: number
}

/** A prefix such as `b`, `r#` or `@`, and the opening quote, which is escaped inside another string. */
const OPENING = /(?:[bBrRuUfLNE]{1,2}#?|[@$])?("""|'''|\\?["']|`|&quot;)/y

const CONTENT: Partial<Record<string, RegExp>> = {
  '"': /(?:[^"\\\n]|\\.)*(?=")/y,
  "'": /(?:[^'\\\n]|\\.|'')*(?=')/y,
  '`': /[^`]{0,4000}(?=`)/y,
  '"""': /[^]{0,4000}?(?=""")/y,
  "'''": /[^]{0,4000}?(?=''')/y,
  '\\"': /[^"\n]{0,4000}?(?=\\")/y,
  "\\'": /[^'\n]{0,4000}?(?=\\')/y,
  '&quot;': /[^"\n]{0,400}?(?=&quot;)/y,
}

/** Where a backslash escapes nothing, it may be the last character. */
const RAW_CONTENT = /[^"'\n]{0,400}\\(?=["'])/y

/** The string that starts at a position, in the syntax of any common language. */
export function stringAt(text: string, at: number): StringLiteral | undefined {
  const [opening, quote] = matchAt(OPENING, text, at) ?? []
  if (opening === undefined || quote === undefined) return bracketedAt(text, at)
  const start = at + opening.length
  const content = (matchAt(CONTENT[quote]!, text, start) ?? matchAt(RAW_CONTENT, text, start))?.[0]
  if (content === undefined) return undefined
  return { quote, start, end: start + content.length, after: start + content.length + quote.length }
}

/** Lua's `[[…]]`, and the `q(…)` of Perl and Ruby. With a space or a quote in it, it is more likely code. */
const BRACKETED = /(\[\[|(?:%[qQ]|qq?)[({])([^\s"'()[\]{},]{1,400})(\]\]|[)}])/y

function bracketedAt(text: string, at: number): StringLiteral | undefined {
  const [all, quote, content] = matchAt(BRACKETED, text, at) ?? []
  if (all === undefined || quote === undefined || !/\D/.test(content!)) return undefined
  return { quote, start: at + quote.length, end: at + quote.length + content!.length, after: at + all.length }
}

export interface NestedString extends StringLiteral {
  /** How many brackets are open around it, and how many commas came before it in the outermost. */
  depth: number
  position: number
  /** It is all of an argument or an entry: no key, and no operand. */
  isWhole: boolean
  /** The text between the previous string, or the start, and this one. */
  lead: string
}

/** In characters outside its strings, since the last one. A longer run is a block of code, and no value. */
const LONGEST_GAP = 200
const MOST_DEPTH = 4

/** The strings of the expression that starts at a position, and where it ends. That of `isCall` ends with its bracket. */
export function stringsOfExpression(
  text: string,
  from: number,
  isCall = false,
): { strings: NestedString[]; end: number } {
  const strings: NestedString[] = []
  let [at, depth, position, last] = [from, 0, 0, from]
  for (; at < text.length && at - last < LONGEST_GAP && depth <= MOST_DEPTH; at++) {
    const unit = text[at]!
    if ('([{'.includes(unit)) depth++
    else if (')]}'.includes(unit) ? --depth < Number(isCall) : depth === 0 && ',;\n'.includes(unit)) break
    else if (unit === ',' && depth === 1) position++
    else if (`"'\``.includes(unit)) {
      const string = stringAt(text, at)
      if (!string) break
      const lead = text.slice(last, at)
      const isWhole = /[,([{]\s{0,80}\w?$/.test(lead) && Boolean(matchAt(/\s{0,80}[,)\]}]/y, text, string.after))
      strings.push({ ...string, depth, position, isWhole, lead })
      at = (last = string.after) - 1
    }
  }
  return { strings, end: at }
}

/** An escape, a quote that is no apostrophe, or the start of a comment. */
const MARK = /\\.|["`]|(?<![A-Za-z]{3}|\b[Ii]|\b[Ii]t)'|'(?![a-z])|(?<!\S)(?:#|\/\/|\/?\*|--) /g

/** Tells what is open at a position: a quote, `#` for a comment, or nothing. Ask in rising order, and each line is read once. */
export function quoteTracker(text: string): (position: number) => string {
  let [at, quote, inComment] = [0, '', false]
  return (position) => {
    const passed = text.slice(at, position)
    const lineStart = passed.lastIndexOf('\n') + 1
    if (lineStart > 0) [quote, inComment] = ['', false]
    for (const mark of passed.slice(lineStart).match(MARK) ?? []) {
      if (/^[^\\]+ $/.test(mark)) inComment ||= quote === ''
      else if (mark.length === 1 && (quote === '' || quote === mark)) quote = quote ? '' : mark
    }
    at = Math.max(position, at)
    return quote || (inComment ? '#' : '')
  }
}
