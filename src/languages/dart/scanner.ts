import { headerOf } from '../../syntax/scanner/extent.js'
import { Within, type LineSite, type RuleMatch, type ScannerRule } from '../../syntax/scanner/grammar.js'
import { skipGroup, withoutGenerics } from '../../syntax/scanner/groups.js'
import { imports, named, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../syntax/scanner/several.js'
import { nestingSlashComments, quoted } from '../../syntax/scanner/syntax.js'

const STATEMENT = /^(?:if|else|for|while|do|switch|case|catch|on|try|return|throw|await|yield|assert|new|super|this)\b/
const OPERATOR = /^(?:[^(=]{1,200}\s)?operator\s*([^\s\w(]{1,3})\s*\(/
const GETTER = /^(?:[\w$.?]+\s+)?get\s+([\w$]+)\s*(?:=>|[{;]|async|sync)/
/** A constructor may have a name of its own, as in `Cart.empty()`. `Cart._()` goes by its class. */
const FUNCTION = /^([\w$.?]+\s+)?(?:set\s+)?(?:[\w$]+\.(?!_\())?([\w$]+)(?:\._)?\s*\(/
const VARIABLE = /^(?:[\w$.?]+\s+)?([\w$]+)\s*(?:=(?!>)|[;,])/

/** The declaration with one word for its type, which may have arguments, or be a record or a function. */
function withPlainType(header: string): string {
  let text = withoutGenerics(header)
  for (let type; (type = /^(?:(?:[\w$.?]+\s+)?Function\s*)?\(/.exec(text));) {
    const end = skipGroup(text, type[0].length - 1)
    if (end < 0) return ''
    text = `Type${text.slice(end)}`
  }
  return text
}

function matchDeclaration(text: string, site: LineSite): RuleMatch | undefined {
  const isLocal = site.place === Within.local
  if (STATEMENT.test(text) || (isLocal && !/^[\w$<][^=(]*\s[\w$]+(?:<[\w, ]+>)?\(/.test(text))) return undefined
  const header = headerOf(text, site)
  const operator = OPERATOR.exec(header)?.[1]
  if (operator) return { name: `operator${operator}` }
  const plain = withPlainType(header)
  const getter = GETTER.exec(plain)?.[1]
  if (getter) return { name: getter }
  const [start, type, name] = FUNCTION.exec(plain) ?? []
  if (start === undefined) return isLocal ? undefined : { name: VARIABLE.exec(plain)?.[1], kind: 'value' }
  if (!isLocal) return { name }
  // Among statements, only a type and a body tell a function from a call.
  const end = skipGroup(plain, start.length - 1)
  return type && end > 0 && /^\s*(?:\{|=>|async|sync)/.test(plain.slice(end)) ? { name } : undefined
}

/** `typedef Name = …`, or the older `typedef void Name(…)`. */
function matchTypedef(text: string, site: LineSite): RuleMatch {
  return { name: /\s([\w$]+)\s*[=(]/.exec(withoutGenerics(headerOf(text, site)))?.[1] }
}

function matchExtension(text: string, site: LineSite): RuleMatch | undefined {
  const name = /\son\s+(?:\w+\.)?([\w$]+)/.exec(withoutGenerics(headerOf(text, site)))?.[1]
  return name ? { name } : undefined
}

/** The constants of an enum stand before its other members, and a constructor is named after it. */
const constant: ScannerRule = {
  kind: 'value',
  places: Within.member,
  match: (text, site) =>
    site.scopeKeyword === 'enum' ? /^(?<name>[a-z]\w*)(?:\.\w+)?\s*(?:[,;(]|$)/.exec(text)?.groups : undefined,
}

export const dartScanner = createScanner({
  braces: true,
  embeddedCode: /(\$(?:\{[^}]{0,500}\}|\w+))/,
  spans: [
    ...nestingSlashComments,
    ...['"""', "'''"].flatMap((quote) => [
      quoted(quote, { raw: true, reach: Infinity, pattern: new RegExp(`(?<=\\br)${quote}`, 'y') }),
      quoted(quote, { reach: Infinity, interpolation: '${' }),
    ]),
    ...['"', "'"].flatMap((quote) => [
      quoted(quote, { raw: true, pattern: new RegExp(`(?<=\\br)${quote}`, 'y') }),
      quoted(quote, { interpolation: '${' }),
    ]),
  ],
  prefix:
    /@[\w$.]+\(?|(?:abstract|base|interface|sealed|final|const|var|late|static|external|factory|covariant|mixin(?= class\b))\s+(?=[\w$(])/y,
  continuers: /^(?:[:=]|(?:extends|implements|with|on)\b)/,
  listedNames: namesAfterCommas,
  rules: [
    imports(['import', 'export', 'part'], /^\w+\s+(?:r?["']|of\b)/),
    named('type', ['class', 'mixin', 'enum']),
    { kind: 'type', keywords: ['typedef'], match: matchTypedef },
    { kind: 'type', keywords: ['extension'], match: /^extension type (?:const )?(?<name>[\w$]+)/ },
    { kind: 'extension', keywords: ['extension'], match: matchExtension },
    { kind: 'namespace', keywords: ['library'], match: /^library\b/ },
    titledTest(['test', 'testWidgets', 'group'], /^\w+(?=\()/),
    constant,
    { kind: 'function', match: matchDeclaration },
  ],
})
