import { readDeclarator } from '../../syntax/scanner/declarator.js'
import { headerOf, lastRowOf } from '../../syntax/scanner/extent.js'
import { Within, TOP_OR_MEMBER, type RuleMatch, type LineSite } from '../../syntax/scanner/grammar.js'
import { withoutGenerics } from '../../syntax/scanner/groups.js'
import { enumMember, imports } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../syntax/scanner/several.js'
import { codeAt } from '../../syntax/scanner/source.js'
import { characterLiteral, quoted, slashComments } from '../../syntax/scanner/syntax.js'

const ATTRIBUTE = /\b(?:__\w+|alignas|[A-Z][A-Z\d_]+)\s?\((?:[^()]|\([^()]*\))*\)|\[\[[^[\]]*\]\]|\bfinal\b/g
const TYPE_HEAD =
  /^(?:typedef\s+)?(?:enum\s+(?:class|struct)|struct|class|union|enum)\b((?:[\w\s]|::)*)(?::(?!:)[^{;()]*)?\{/

const DECLARES_ONLY =
  /^(?:(?:extern|typedef|template class)\b|(?:struct|class|union|enum)(?: class)?\s+[\w:]+(?:<.*>)?;)/
const DEFINING_MACRO = /^[A-Z][A-Z\d]*_\w+\s*\((?<name>\w+)[,)]/

function matchMacro(text: string, { source, row }: LineSite): RuleMatch | undefined {
  const macro = /^#\s*define\s+(\w+)(\()?/.exec(text)
  if (!macro) return undefined
  const name = macro[1]!
  const isIncludeGuard = macro[0] === text && row > 0 && codeAt(source, row - 1) === `#ifndef ${name}`
  return isIncludeGuard ? undefined : { name, kind: macro[2] ? 'function' : 'value' }
}

function matchType(text: string, site: LineSite): RuleMatch | undefined {
  const header = headerOf(text, site)
  const head = TYPE_HEAD.exec(withoutGenerics(header).replace(ATTRIBUTE, ''))
  if (text.startsWith('typedef')) {
    if (!head) return { name: readDeclarator(header.slice('typedef '.length))?.name }
    const alias = /\}[\s*]*(\w+)\b[^}]*;$/.exec(codeAt(site.source, lastRowOf(site)).replace(ATTRIBUTE, ''))
    // The name is on the last line, but the definition keeps the first, so that it stays ahead of its fields.
    if (alias) return { name: alias[1], keyword: /^typedef\s+enum\b/.test(text) ? 'enum' : undefined }
  }
  if (!head) return undefined
  // The members of an enum without a name belong to what is around it.
  if (text.startsWith('enum') && head[1]!.trim() === '') return { kind: 'section' }
  // `struct point origin {}` is a variable.
  if (/^\s+[a-z]\w*\s+[a-z]\w*\s*$/.test(head[1]!) || /^(?:struct|union)\s*\{/.test(text))
    return site.place === Within.member && head[1]!.trim() === '' ? { kind: 'section' } : undefined
  // Export macros may stand before the name.
  const path = head[1]!.trim().split(/\s+/).at(-1)!.split('::')
  const name = path.pop()
  return name ? { name, owner: path.join('.') } : undefined
}

function matchDeclaration(text: string, site: LineSite): RuleMatch | undefined {
  if (text[0] === '#' || DECLARES_ONLY.test(text)) return undefined
  const declarator = readDeclarator(headerOf(text, site))
  if (!declarator) return undefined
  const { name, owner, typed, rest, hasParameters } = declarator
  if (!hasParameters) {
    // A return type or a macro on a line of its own.
    if (rest === '') return site.scopeKeyword === 'enum' ? undefined : { kind: 'preamble' }
    return typed && /^(?:[=;,{]|: ?\d)/.test(rest) ? { name, owner, kind: 'value' } : undefined
  }
  if (!/^[^;{]*(?:\{|=\s*(?:0|default);)/.test(rest)) return undefined
  // A macro that writes the signature, as in `PHP_FUNCTION(strlen) {`, takes the name first.
  const macro = !typed && site.place === Within.top ? DEFINING_MACRO.exec(text) : null
  return { name: macro?.groups!.name ?? name, owner, kind: owner ? 'method' : 'function' }
}

function matchTest(text: string, site: LineSite): RuleMatch | undefined {
  const test = /^\w+\s*\(\s*(?:(\w+),\s*(\w+)\s*\)|"([^"]+)")/.exec(headerOf(text, site))
  return test ? { name: test[3] ?? `${test[1]!}.${test[2]!}` } : undefined
}

/** One grammar reads both languages, since a header does not say which it is written in. */
export const cScanner = createScanner({
  braces: true,
  directives: true,
  spans: [
    ...slashComments,
    { open: '"', pattern: /(?<=R)"(\w{0,16})\(/y, close: (opener) => `)${opener[1]!}"`, reach: Infinity, raw: true },
    quoted('"'),
    characterLiteral,
  ],
  prefix:
    /template\s*<|(?:__attribute__|__declspec|alignas)\s*\(|\[(?=\[)|(?:static|inline|virtual|explicit|constexpr|export|friend)\b|extern\s+"C"\s+(?=\w)|[A-Z][A-Z\d_]+\s+(?=(?:template|class|struct|namespace)\b)/y,
  continuers: /^(?:[:,>]|->|(?:noexcept|requires|try|catch)\b)/,
  listedNames: namesAfterCommas,
  rules: [
    imports(['#'], /^#\s*(?:include|import)\b/),
    { kind: 'value', keywords: ['#'], match: matchMacro },
    { kind: 'type', keywords: ['using'], places: TOP_OR_MEMBER, match: /^using\s+(?<name>\w+)\s*=/ },
    { ...imports(['using']), places: Within.top },
    { kind: 'namespace', keywords: ['namespace', 'extern'], match: /^(?:namespace\b|extern\s*"C(?:\+\+)?"\s*\{?$)/ },
    { kind: 'type', keywords: ['struct', 'class', 'union', 'enum', 'typedef'], match: matchType },
    { kind: 'type', keywords: ['concept'], match: /^concept\s+(?<name>\w+)/ },
    {
      kind: 'test',
      keywords: ['TEST', 'TEST_F', 'TEST_P', 'TYPED_TEST', 'TYPED_TEST_P', 'TEST_CASE', 'SCENARIO', 'SECTION'],
      match: matchTest,
    },
    enumMember,
    { kind: 'function', places: TOP_OR_MEMBER, match: matchDeclaration },
  ],
})
