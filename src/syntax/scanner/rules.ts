import { headerOf } from './extent.js'
import { Within, type ScannerRule, type RuleKind } from './grammar.js'

const NAME_AFTER_KEYWORD = /^\w+\s+`?(?<name>(?<=`)[^`]+|[A-Za-z_\x80-\uffff$][\w\x80-\uffff$]*)/

/** The commonest rule: a keyword, then the name. */
export function named(kind: RuleKind, keywords: readonly string[], places?: number): ScannerRule {
  return { kind, keywords, places, match: NAME_AFTER_KEYWORD }
}

export function imports(keywords: readonly string[], match = /^\w+(?:\s+[^\s=]|$)/): ScannerRule {
  return { kind: 'import', keywords, match }
}

const TITLE = /^\s*(?:\(\s*)?(["'`])(?<name>(?:(?!\1)[^\\]|\\.)+)\1/

/** A test case whose title is the string after what `call` matches, on the same line or the next. */
export function titledTest(keywords: readonly string[], call = /^\w+/): ScannerRule {
  return {
    kind: 'test',
    keywords,
    match(text, site) {
      const start = call.exec(text)?.[0].length
      if (start === undefined) return undefined
      const name = TITLE.exec((text.endsWith('(') ? headerOf(text, site) : text).slice(start))?.groups!.name
      return name === undefined ? undefined : { name: name.replace(/\\(["'`])/g, '$1') }
    },
  }
}

const ENUM_MEMBER = /^(?<name>[A-Za-z_]\w*)\s*(?:[,;({=]|$)/

export const enumMember: ScannerRule = {
  kind: 'value',
  places: Within.member,
  match: (text, site) => (site.scopeKeyword === 'enum' ? ENUM_MEMBER.exec(text)?.groups : undefined),
}
