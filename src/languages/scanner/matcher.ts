import { skipSpaces, skipWord } from './characters.js'
import type { Grammar, Match, Rule, RuleKind, Site } from './grammar.js'
import { skipGroup } from './groups.js'
import { codeAt } from './source.js'

export interface Finding extends Match {
  kind: RuleKind
  /** The first word after the prefixes. */
  keyword: string
  /** A preamble whose bracket is still open at the end of the line. */
  unclosed?: boolean
}

const PREAMBLE: Finding = { kind: 'preamble', keyword: '' }
const UNCLOSED_PREAMBLE: Finding = { ...PREAMBLE, unclosed: true }

/** Returns a function that applies the grammar's rules to one line. */
export function createMatcher({ rules, prefix }: Grammar): (site: Site) => Finding | undefined {
  const general = rules.filter((rule) => !rule.keywords)
  const byKeyword = new Map<string, Rule[]>()
  for (const keyword of rules.flatMap((rule) => rule.keywords ?? [])) {
    byKeyword.set(keyword, [...rules.filter((rule) => rule.keywords?.includes(keyword)), ...general])
  }
  return (site) => {
    let text = codeAt(site.source, site.row)
    if (prefix) {
      const start = skipPrefixes(text, prefix)
      if (start < 0) return UNCLOSED_PREAMBLE
      if (start === text.length) return PREAMBLE
      if (start > 0) text = text.slice(start)
    }
    const keyword = text.slice(0, skipWord(text, 0))
    for (const rule of byKeyword.get(keyword) ?? general) {
      if (rule.places !== undefined && !(rule.places & site.place)) continue
      const match = typeof rule.match === 'function' ? rule.match(text, site) : applyPattern(rule.match, text)
      if (match) return { kind: match.kind ?? rule.kind, keyword, name: match.name, owner: match.owner, row: match.row }
    }
    return undefined
  }
}

export function applyPattern(pattern: RegExp, text: string): Match | undefined {
  const match = pattern.exec(text)
  return match ? (match.groups ?? {}) : undefined
}

/** The index after the modifiers and annotations, or -1 if one of them runs past the end of the line. */
function skipPrefixes(text: string, prefix: RegExp): number {
  let at = 0
  for (prefix.lastIndex = 0; prefix.test(text); prefix.lastIndex = at) {
    at = prefix.lastIndex
    if ('([<'.includes(text[at - 1]!)) at = skipGroup(text, at - 1)
    if (at < 0) break
    at = skipSpaces(text, at)
  }
  return at
}
