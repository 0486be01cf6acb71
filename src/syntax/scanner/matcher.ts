import { isWordCharacter, skipSpaces, skipWord } from './characters.js'
import {
  Within,
  type ScannerGrammar,
  type RuleMatch,
  type ScannerRule,
  type RuleKind,
  type LineSite,
} from './grammar.js'
import { skipGroup } from './groups.js'
import { codeAt } from './source.js'

export interface Finding extends RuleMatch {
  kind: RuleKind
  /** The first word after the prefixes. */
  keyword: string
  /** A preamble whose bracket is still open at the end of the line. */
  unclosed?: boolean
}

const PREAMBLE: Finding = { kind: 'preamble', keyword: '' }
const UNCLOSED_PREAMBLE: Finding = { ...PREAMBLE, unclosed: true }

/** A rule with every field present, since objects of one shape are read much faster. */
interface PreparedRule {
  kind: RuleKind
  match: (text: string, site: LineSite) => RuleMatch | undefined
}

/** The rules that apply in one place. */
interface RuleTable {
  general: PreparedRule[]
  byKeyword: Map<string, PreparedRule[]>
  /** Marks the `signatureOf` each keyword, which rules most lines out before any string is made. */
  signatures: Uint8Array
}

/** Returns a function that applies the grammar's rules to one line. */
export function createMatcher({ rules, prefix }: ScannerGrammar): (site: LineSite) => Finding | undefined {
  const tables: RuleTable[] = []
  for (const place of Object.values(Within)) tables[place] = tabulate(rules, place)
  return (site) => {
    const { general, byKeyword, signatures } = tables[site.place]!
    const line = site.source.lines[site.row]!
    const start = site.source.starts[site.row]!
    let text: string | undefined
    if (prefix) {
      text = codeAt(site.source, site.row)
      const length = skipPrefixes(text, prefix)
      if (length < 0) return UNCLOSED_PREAMBLE
      if (length === text.length) return PREAMBLE
      if (length > 0) text = text.slice(length)
    }
    const mayBeKeyword = signatures[text === undefined ? signatureOf(line, start) : signatureOf(text, 0)] === 1
    if (!mayBeKeyword && general.length === 0) return undefined
    text ??= codeAt(site.source, site.row)
    const keyword = mayBeKeyword ? text.slice(0, skipWord(text, 0) || 1) : ''
    for (const rule of (mayBeKeyword ? byKeyword.get(keyword) : undefined) ?? general) {
      const match = rule.match(text, site)
      if (match)
        return {
          kind: match.kind ?? rule.kind,
          keyword: match.keyword ?? keyword,
          name: match.name,
          owner: match.owner,
        }
    }
    return undefined
  }
}

function tabulate(allRules: readonly ScannerRule[], place: number): RuleTable {
  const rules = allRules.filter(({ places = place }) => places & place)
  const general = rules.filter((rule) => !rule.keywords).map(prepareRule)
  const byKeyword = new Map<string, PreparedRule[]>()
  const signatures = new Uint8Array(SIGNATURE_COUNT)
  for (const keyword of rules.flatMap((rule) => rule.keywords ?? [])) {
    byKeyword.set(keyword, [...rules.filter((rule) => rule.keywords?.includes(keyword)).map(prepareRule), ...general])
    signatures[signatureOf(keyword, 0)] = 1
  }
  return { general, byKeyword, signatures }
}

function prepareRule({ kind, match }: ScannerRule): PreparedRule {
  if (typeof match === 'function') return { kind, match }
  return { kind, match: (text) => applyPattern(match, text) }
}

const SIGNATURE_COUNT = 128 * 128

/** A number made of the first two characters of a keyword. A sign such as `@` is a keyword by itself. */
function signatureOf(text: string, start: number): number {
  const first = text.charCodeAt(start)
  const second = isWordCharacter(first) && start + 1 < text.length ? text.charCodeAt(start + 1) : 0
  return ((first & 127) << 7) | (second & 127)
}

function applyPattern(pattern: RegExp, text: string): RuleMatch | undefined {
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
