import { LineKind, type Outline } from '../../syntax/outline.js'
import { OPEN_BRACE, OPEN_PARENTHESIS, skipSpaces } from '../../syntax/scanner/characters.js'
import { headerOf, lastRowOf } from '../../syntax/scanner/extent.js'
import { Within, type LineSite, type RuleMatch } from '../../syntax/scanner/grammar.js'
import { skipGroup } from '../../syntax/scanner/groups.js'
import { plainLineKinds } from '../../syntax/scanner/prose.js'
import { enumMember, imports, named, titledTest } from '../../syntax/scanner/rules.js'
import { createScanner } from '../../syntax/scanner/scan.js'
import { namesAfterCommas } from '../../syntax/scanner/several.js'
import { codeAt } from '../../syntax/scanner/source.js'
import { quoted, regexLiteral, slashComments } from '../../syntax/scanner/syntax.js'
import { scriptLinesOf } from './components/script.js'

const VARIABLE = /^\w+[ \t]+(?<name>[A-Za-z_\x80-\uffff$][\w\x80-\uffff$]*)!?[ \t]*(?=[:=;,]|$)/
const ASSIGNMENT = /^(?<owner>(?:[\w$]+\.)*)(?<name>[\w$]+)\s*=(?![=>])/
const PROPERTY =
  /^(?:async\s*)?(?:\*\s*)?(?:(?<name>#?[\w\x80-\uffff$]+|\[[\w$.]+\])|(["'])(?<quoted>[^"']+)\2)[?!]?\s*/
const REQUIRE = /^(?:await import|(?:_\w+\()?require)\(/
const CONTROL_WORDS = new Set(['if', 'for', 'while', 'switch', 'catch', 'with', 'function', 'return', 'async', 'await'])

function isFunction(expression: string): boolean {
  const text = expression.startsWith('async') ? expression.slice(5).trimStart() : expression
  if (/^(?:function\b|[\w$]+\s*=>)/.test(text)) return true
  const parameters = text[0] === '<' ? skipGroup(text, 0) : 0
  if (text[parameters] !== '(') return false
  const end = skipGroup(text, parameters)
  return end > 0 && /^\s*(?:=>|:.*=>)/.test(text.slice(end))
}

/** What is assigned after the name that ends at `from`, past any type annotation. */
function initializerOf(text: string, from: number, site: LineSite): string {
  const header = /[(<=,{]$/.test(text) && !text.endsWith('=> {') ? headerOf(text, site) : text
  for (let at = from; at >= 0 && at < header.length;) {
    if (header[at] === '=' && header[at + 1] !== '>') return header.slice(skipSpaces(header, at + 1))
    at = '(<{['.includes(header[at]!) ? skipGroup(header, at) : at + 1
  }
  return ''
}

function matchVariable(text: string, site: LineSite): RuleMatch | undefined {
  const variable = VARIABLE.exec(text)
  if (!variable) {
    const isImport = /[=}] ?(?:await import|require)\(/.test(codeAt(site.source, lastRowOf(site)))
    return isImport ? { kind: 'import' } : undefined
  }
  const { name } = variable.groups!
  const value = initializerOf(text, variable[0].length, site)
  if (REQUIRE.test(value)) return { kind: 'import' }
  if (isFunction(value)) return { name, kind: 'function' }
  if (/^class\b/.test(value)) return { name, kind: 'type' }
  return site.place === Within.top ? { name } : undefined
}

/** `Foo.prototype.bar = …`, `exports.bar = …` and the like. */
function matchAssignment(text: string, site: LineSite): RuleMatch | undefined {
  const assignment = ASSIGNMENT.exec(text)
  // In parentheses it is the default of a parameter.
  if (!assignment || site.source.brackets[site.row] === OPEN_PARENTHESIS) return undefined
  const name = assignment.groups!.name!
  const owner = assignment.groups!.owner!.replace(/^(?:module|this)\.|\bprototype\./g, '')
  const value = initializerOf(text, assignment[0].length - 1, site).replace(/^(?:[\w$.]+ = )+/, '')
  if (name === 'exports' && !owner) {
    if (REQUIRE.test(value)) return { kind: 'import' }
    const exported = /^(?:async )?(function|class)[\s*]+(?!extends\b)([\w$]+)/.exec(value)
    return exported ? { name: exported[2], kind: exported[1] === 'class' ? 'type' : 'function' } : undefined
  }
  if (isFunction(value)) return { name, owner, kind: owner && owner !== 'exports.' ? 'method' : 'function' }
  if (/^class\b/.test(value)) return { name, owner, kind: 'type' }
  if (site.place !== Within.top || !owner) return undefined
  if (name === 'prototype') return { name: owner.slice(0, -1).split('.').at(-1), kind: 'extension' }
  return owner === 'exports.' && !value.startsWith('void 0') ? { name, owner } : undefined
}

/** The members of classes and interfaces, and the methods of object literals. */
function matchProperty(text: string, site: LineSite): RuleMatch | undefined {
  if (site.source.brackets[site.row] !== OPEN_BRACE) return undefined
  const property = PROPERTY.exec(text)
  if (!property) return undefined
  const name = property.groups!.name ?? property.groups!.quoted!
  const after = property[0].length
  const isMember = site.place === Within.member
  if (text[after] === '(' || text[after] === '<') {
    if (isMember) return text[after] === '(' || isGenericMethod(text, after) ? { name } : undefined
    if (CONTROL_WORDS.has(name) || text.endsWith(';')) return undefined
    return /^\s*(?:\{|:[^{]*\{)/.test(afterParameters(text, after, site) ?? '') ? { name } : undefined
  }
  if (isMember) {
    // In a type, a word alone on its line is the last of some type arguments.
    if (after < text.length ? !':=;'.includes(text[after]!) : site.scopeKeyword === 'type') return undefined
    return { name, kind: isFunction(initializerOf(text, after, site)) ? 'method' : 'value' }
  }
  if (text[after] !== ':' || name === 'default' || text.endsWith(';')) return undefined
  const value = (text.endsWith('(') ? headerOf(text, site) : text).slice(skipSpaces(text, after + 1))
  if (/^class\b/.test(value)) return { name, kind: 'type' }
  return isFunction(value) ? { name } : undefined
}

/** Tells `map<T>(…)` from a line of a long type, such as `Options<T>,`. */
function isGenericMethod(text: string, from: number): boolean {
  const end = skipGroup(text, from)
  return end < 0 ? text.endsWith('<') : text[end] === '('
}

/** What follows the parameters of a signature whose name ends at `from`. */
function afterParameters(text: string, from: number, site: LineSite): string | undefined {
  const header = /[(<,{]$/.test(text) && !text.endsWith(') {') ? headerOf(text, site) : text
  const parameters = header[from] === '<' ? skipGroup(header, from) : from
  const end = header[parameters] === '(' ? skipGroup(header, parameters) : -1
  return end < 0 ? undefined : header.slice(end)
}

function matchReexport(text: string, site: LineSite): RuleMatch | undefined {
  if (!/^(?:export|type)\s*[{*]/.test(text)) return undefined
  return /\bfrom\s*["']/.test(codeAt(site.source, lastRowOf(site))) ? {} : undefined
}

export const javascriptScanner = createScanner({
  braces: true,
  embeddedCode: /(\$\{[^}]{0,2000}\})/,
  spans: [
    ...slashComments,
    regexLiteral,
    quoted('"'),
    // An apostrophe in JSX text follows a letter, which a string does only after a keyword.
    quoted("'", { pattern: /(?<![a-z])'|(?<=\b(?:case|return|from|import|in|of))'/y }),
    quoted('`', { reach: Infinity, interpolation: '${' }),
  ],
  prefix:
    /@[\w$.]+\(?|(?:export|default|declare|abstract|public|private|protected|static|readonly|override|accessor|async|get|set|const(?= enum\b))\s+(?=[\w$#["']|\*\s*(?!as\b|from\b)\w)|static\s+(?=\*)/y,
  continuers: /^(?:[|&?:>]|\.(?!\.)|=>|extends\b|implements\b)/,
  listedNames: namesAfterCommas,
  rules: [
    imports(['import'], /^import(?:\s+[^\s(]|[{*"'])/),
    imports(['require'], /^require\(["'][^"']+["']\);?$/),
    { kind: 'import', keywords: ['export', 'type'], match: matchReexport },
    {
      kind: 'function',
      keywords: ['function'],
      match: /^function[\s*]+(?<name>[A-Za-z_\x80-\uffff$][\w\x80-\uffff$]*)/,
    },
    { kind: 'section', keywords: ['class'], match: /^class\s*(?:\{|extends\b)/ },
    named('type', ['class', 'interface', 'enum']),
    { kind: 'type', keywords: ['type'], match: /^type\s+(?<name>[\w$]+)\s*[=<]/ },
    { kind: 'namespace', keywords: ['module', 'global'], match: /^(?:module\s+["']|global\s*\{)/ },
    {
      kind: 'module',
      keywords: ['namespace', 'module'],
      match: /^\w+\s+(?<owner>(?:[\w$]+\.)*)(?<name>[\w$]+)\s*\{/,
    },
    { kind: 'value', keywords: ['const', 'let', 'var'], match: matchVariable },
    titledTest(
      ['it', 'test', 'describe', 'context', 'suite', 'specify', 'xit', 'xdescribe', 'fit', 'fdescribe', 'bench'],
      /^\w+(?:\.(?!step\b)\w+)*(?:\((?!["'`]).*?\))??(?=\((?:["'`]|$))/,
    ),
    {
      kind: 'namespace',
      keywords: ['(', ';', '!', '+', 'void', 'define'],
      places: Within.top,
      match: /^(?:;?[(!+]\s*\(?|void |define\((?:\[[^\]]*\], ?)?)(?:async )?(?:function\b|\(\) ?=>)/,
    },
    enumMember,
    { kind: 'method', match: matchProperty },
    { kind: 'value', match: matchAssignment },
  ],
})

export function outlineComponent(lines: readonly string[]): Outline {
  const { definitions, lineKinds } = javascriptScanner.outline(scriptLinesOf(lines))
  const markupKinds = plainLineKinds(lines)
  return { definitions, lineKinds: lineKinds.map((kind, row) => (kind === LineKind.blank ? markupKinds[row]! : kind)) }
}
