import { LineKind } from '../../syntax/outline.js'
import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import {
  importedName,
  rowFinder,
  SLASH_COMMENT,
  type Import,
  type ImportedName,
  type ScannedFile,
} from '../shared/imports.js'

const SPECIFIER =
  /\b(?:(?:from|import)\s*|(require|import)\s?\(\s*(?:\/\*[^*]*\*\/\s*)?)(["'`])([^\s"'`\0][^\t\n"'`\0]{0,300})\2/g
const STRING = /(?<!\\)(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`)/g
const CLAUSE = /\b(import|export)\b ?(?:type )?(?:([\w$]{1,200}) ?,? ?)?(?:\{([^{}]*)\}|(\*) ?(?:as [\w$]+)?)? ?$/
const DESTRUCTURED = /\{([^{}]*)\} ?= ?(?:await )?$/
const EXPORTED = /(?:\bexports(?:\.[\w$]+)? ?=|\.\.\.) ?$/
const NAME = /^ ?(?:type )?([\w$]+)(?:(?: as |: ?)([\w$]+))?/
const FARTHEST_COLUMN = 1000
const LONGEST_CLAUSE = 8000
const LONGEST_PATTERN = 500

export function javascriptImports({ text, lines, lineKinds }: ScannedFile): Import[] {
  const imports: Import[] = []
  const rowAt = rowFinder(lines)
  let lastEnd = 0
  for (const { 0: found, 1: call, 3: specifier, index } of text.matchAll(SPECIFIER)) {
    const { row, start } = rowAt(index)
    const leadStart = Math.max(lastEnd, index - (call ? LONGEST_PATTERN : LONGEST_CLAUSE))
    lastEnd = index + found.length
    if (lineKinds[row] === LineKind.comment || index - start > FARTHEST_COLUMN || specifier!.includes('${')) continue
    const before = text.slice(start, index).replace(STRING, '')
    const isCode = !/["'`]|\/\//.test(before) && before.lastIndexOf('/*') <= before.lastIndexOf('*/')
    const isStatement = lineKinds[row] === LineKind.import || /(?:^|[;>])\s*(?:$|import\b|export\b|\})/.test(before)
    if (!isCode || (call === undefined && !isStatement)) continue
    const lead = text.slice(leadStart, index).replace(SLASH_COMMENT, '').replace(/\s+/g, ' ')
    const taken = call ? takenByCall(lead) : found.startsWith('from') ? takenByClause(lead) : {}
    imports.push({ specifier: specifier!, line: row + 1, ...taken })
  }
  return imports
}

type Taken = Pick<Import, 'names' | 'passesOn'>

function takenByClause(lead: string): Taken {
  const [, keyword, first, list = '', all] = CLAUSE.exec(lead) ?? []
  return {
    names: all ? [] : [...(first ? [importedName('default', first)] : []), ...namesIn(list)],
    passesOn: keyword === 'export',
  }
}

function takenByCall(lead: string): Taken {
  return { names: namesIn(DESTRUCTURED.exec(lead)?.[1] ?? ''), passesOn: EXPORTED.test(lead) }
}

function namesIn(list: string): ImportedName[] {
  return list.split(',').flatMap((part) => {
    const [, name, alias] = NAME.exec(part) ?? []
    return name === undefined ? [] : [importedName(name, alias)]
  })
}

const SIGNS: TraitSigns = {
  cases:
    /\n[ \t]*(?:(?:describe|it|test|suite|context|specify)(?:\.\w+){0,3}[(`]|(?:Deno|QUnit|tap|t)\.test\(|\w{0,40}[tT]ester\.run\()|^(?:describe|it|test|suite)[.(]|["'](?:node:)?assert(?:\/strict)?["']/,
  suite: /^(?:describe|it|test|suite)(?:\.\w+){0,3}\(/m,
  inline: 'import.meta.vitest',
  runs: /^(?:await |;)?(?!require\b|import\b)[\w$.]+[(`]|^;?\(|^(?:for|if|try) /m,
  program: ['process.argv', 'require.main', 'import.meta.main', 'parentPort'],
  scripted: ['.npm_package_', '.npm_lifecycle_', '.INIT_CWD'],
  startingCalls: ['Bun.spawn', 'Deno.Command'],
  hooks: /^(?:before|after)(?:Each)?\(/m,
  loads: /\b(?:require|import)\((?!\s{0,80}(?:["'/)]|`[^$]))/,
  starts:
    /^(?:(?:node:)?(?:child_process|worker_threads|cluster)|piscina|tinypool|@nuxt\/test-utils[\w/]*|execa|tinyexec|[\w@/-]{0,100}spawn[\w-]*|shelljs|zx|node-pty|puppeteer(?:-core)?|playwright(?:-core|-chromium)?|@playwright\/test|selenium-webdriver|webdriverio)$/,
  loader: /(?:[mM]ock|Actual)(\(\s?["'][\w-]{1,60}["'])/g,
}

export function javascriptHints(file: ScannedFile, imports: readonly Import[]): Hints {
  return findHints(SIGNS, file, imports)
}
