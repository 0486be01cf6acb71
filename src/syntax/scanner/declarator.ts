import { skipSpaces } from './characters.js'
import { headerOf } from './extent.js'
import { Within, type RuleMatch, type LineSite } from './grammar.js'
import { skipGroup } from './groups.js'

/** A declaration that has no keyword and puts the type first, as in C, Java and C#. */
interface Declarator {
  name: string
  owner: string
  /** Whether anything, such as a type, stands before the name. */
  typed: boolean
  /** What follows the name, or the parameters if there are any. */
  rest: string
  hasParameters: boolean
}

const STATEMENT_WORDS = new Set(
  (
    'if else for foreach while do switch case catch try return throw throws new delete await yield goto using lock ' +
    'fixed assert sizeof typeof static_assert extends implements where'
  ).split(' '),
)

const WORD = /~?[A-Za-z_\x80-\uffff$@][\w\x80-\uffff$]*/y
const OPERATOR = /\s*(?:\(\)|[^\s\w(]{1,3}|[\w:]+(?:\s[\w:]+)?(?:<[\w:, ]{0,80}>)?[\s*&[\]?]{0,4})(?=\s*\()/y
const POINTER_TO_FUNCTION = /\((?:\w+ )?\s*[*^]\s*(?:const )?(\w+)[\w[\]]{0,40}?\)\s*\(/y
const TYPE_OPERATOR = /^(?:decltype|alignas|__\w+)$/
const MACRO_NAME = /^[A-Z][A-Z\d_]+$/
const MORE_DECLARATION = /\s*(?!const\b|noexcept\b|throws?\b|override\b|where\b)[\w*&][\w\s*&:<>,]*\(/y

export function readDeclarator(text: string): Declarator | undefined {
  let name = ''
  let owner = ''
  let typed = false
  let qualifies = false
  let at = 0
  while (at < text.length) {
    WORD.lastIndex = at
    const character = text[at]!
    if (WORD.test(text)) {
      const word = text.slice(at, WORD.lastIndex)
      if (!name && STATEMENT_WORDS.has(word)) return undefined
      if (qualifies) owner += `${name}.`
      else [typed, owner] = [typed || name !== '', '']
      name = word
      qualifies = false
      at = WORD.lastIndex
      OPERATOR.lastIndex = at
      if (word === 'operator' && OPERATOR.test(text)) {
        name += text
          .slice(at, OPERATOR.lastIndex)
          .trimEnd()
          .replace(/^\s+(?=\W)/, '')
        at = OPERATOR.lastIndex
      }
    } else if (character === '.' || text.startsWith('::', at)) {
      qualifies = text[at - 1] !== ' '
      at += character === '.' ? 1 : 2
    } else if (character === '<' || (character === '[' && name)) {
      at = skipGroup(text, at)
    } else if (character === '(') {
      POINTER_TO_FUNCTION.lastIndex = at
      const pointer = name ? POINTER_TO_FUNCTION.exec(text) : null
      if (pointer) return { name: pointer[1]!, owner: '', typed: true, rest: ';', hasParameters: false }
      const end = skipGroup(text, at)
      if (name && !isPartOfType(name, text, end)) {
        return { name, owner, typed, rest: end < 0 ? '' : text.slice(end).trimStart(), hasParameters: true }
      }
      typed = true
      at = end
    } else if ('*&?'.includes(character)) at++
    else break
    if (at < 0) return undefined
    at = skipSpaces(text, at)
  }
  return name ? { name, owner, typed, rest: text.slice(at), hasParameters: false } : undefined
}

/** Tells `EXPORT(int) run(void)` and `decltype(x) run()` from a function's own parentheses. */
function isPartOfType(name: string, text: string, end: number): boolean {
  if (end < 0) return false
  MORE_DECLARATION.lastIndex = end
  return (TYPE_OPERATOR.test(name) || MACRO_NAME.test(name)) && MORE_DECLARATION.test(text)
}

const LOCAL_SIGNATURE = /^[\w.]+(?:<[^=()]*>)?[?[\]]*\s+[\w$]+(?:<[\w, ]+>)?\(/

/** The methods, fields and properties of Java and C#. */
export function matchMember(text: string, site: LineSite): RuleMatch | undefined {
  const isMember = site.place === Within.member
  if (!isMember && !LOCAL_SIGNATURE.test(text)) return undefined
  const declarator = readDeclarator(headerOf(text, site))
  if (!declarator) return undefined
  const { name, typed, rest, hasParameters } = declarator
  if (!hasParameters) return isMember && typed && /^[=;,{]/.test(rest) ? { name, kind: 'value' } : undefined
  const hasBody = /^(?:\{|=>|:|throws\b|where\b)/.test(rest)
  return hasBody || (isMember && typed) ? { name, kind: 'function' } : undefined
}
