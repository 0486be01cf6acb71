import { LineKind, type Definition, type Outline, type Scanner } from '../outline.js'
import { isBlank } from './characters.js'
import { findLastRow } from './extent.js'
import { Within, type ScannerGrammar, type LineSite } from './grammar.js'
import { createLexer } from './lexer.js'
import { createMatcher, type Finding } from './matcher.js'
import { definitionKindOf, fileScope, openScope, placeOf, qualifiedNameOf, type Scope } from './scopes.js'
import { mayHoldMore, othersInList, spreadOut } from './several.js'
import { LineRole, type LexedFile } from './source.js'

/** Each scope reads its lines once more to find its end, so nesting is capped to keep the scan linear. */
const MAX_NESTING = 24

const NO_ROW = -1

/** The grammar's tables are built on first use, so that loading a language costs nothing. */
export function createScanner(grammar: ScannerGrammar): Scanner {
  let lex: ReturnType<typeof createLexer> | undefined
  let match: ReturnType<typeof createMatcher> | undefined
  return {
    outline(lines) {
      lex ??= createLexer(grammar)
      match ??= createMatcher(grammar)
      return scan({ grammar, lex, match }, lex(lines))
    },
    comments(lines) {
      const bounds: number[] = []
      lex ??= createLexer(grammar)
      lex(lines, (start, end, isComment) => isComment && bounds.push(start, end))
      return bounds
    },
    code(lines) {
      const text = lines.join('\n')
      const pieces: string[] = []
      let done = 0
      lex ??= createLexer(grammar)
      lex(lines, (start, end, isComment) => {
        pieces.push(
          text.slice(done, start),
          blanked(text.slice(start, end), isComment ? undefined : grammar.embeddedCode),
        )
        done = end
      })
      return (pieces.join('') + text.slice(done)).split('\n')
    },
  }
}

/** Spaces in place of the text, but for what `kept` matches. */
function blanked(text: string, kept: RegExp | undefined): string {
  // Splitting on a group puts its matches at the odd positions.
  const parts = kept ? text.split(kept) : [text]
  return parts.map((part, at) => (at % 2 === 1 ? part : part.replace(/[^\n]/g, ' '))).join('')
}

interface Tools {
  grammar: ScannerGrammar
  lex: ReturnType<typeof createLexer>
  match: (site: LineSite) => Finding | undefined
}

/** With `outer`, the source is one line of a file, spread out in braces that stand for that scope. */
function scan(tools: Tools, source: LexedFile, outer?: Scope): Outline {
  const { grammar, match } = tools
  const { roles } = source
  const lineKinds = lineKindsOf(source)
  const definitions: Definition[] = []
  /** Those that are not the first of their line or of their statement. */
  const further: Definition[] = []
  const site: LineSite = { grammar, source, row: 0, place: 0, scopeKeyword: '' }
  let scope = outer ? { ...outer, lastRow: roles.length - 1, depth: 0, bodyDepth: 1 } : fileScope(source)
  let preambleRow = NO_ROW
  for (let row = outer ? 1 : 0; row < roles.length; row++) {
    const role = roles[row]
    if (role !== LineRole.code && role !== LineRole.directive) {
      if (role !== LineRole.comment) preambleRow = NO_ROW
      else if (preambleRow === NO_ROW) preambleRow = row
      continue
    }
    for (; row > scope.lastRow; scope = scope.parent!) {
      // What ended a scope cannot also lead up to the next definition.
      if (preambleRow !== NO_ROW) preambleRow = Math.max(preambleRow, scope.lastRow + 1)
    }
    site.row = row
    site.place = placeOf(grammar, source, row, scope)
    site.scopeKeyword = scope.keyword
    const finding = match(site)
    const startRow = preambleRow === NO_ROW ? row : preambleRow
    preambleRow = NO_ROW
    const isCrowded = !outer && (site.place !== Within.local || finding?.kind === 'type') && mayHoldMore(site, finding)
    if (isCrowded) further.push(...othersOnLine(tools, site, scope, finding))
    if (!finding || scope.nesting >= MAX_NESTING) continue
    if (finding.kind === 'preamble') {
      preambleRow = startRow
      row = findPreambleEnd(source, row, scope.lastRow, finding.unclosed === true)
      continue
    }
    const rows = { first: row, last: findLastRow(grammar, source, row, scope.lastRow) }
    if (finding.kind === 'import') {
      for (; row <= rows.last; row++) if (lineKinds[row] === LineKind.code) lineKinds[row] = LineKind.import
      row = rows.last
    } else if (finding.kind === 'namespace' || finding.kind === 'section') {
      scope = openScope(scope, finding, source, rows)
    } else if (finding.name) {
      let definition: Definition = {
        name: finding.name,
        qualifiedName: qualifiedNameOf(finding, scope, role === LineRole.directive),
        kind: definitionKindOf(finding, scope),
        line: row + 1,
        start: startRow + 1,
        end: rows.last + 1,
        depth: scope.level,
      }
      if (grammar.mergesClauses && isNextClause(scope, definition)) {
        scope.latest!.end = definition.end
        definition = scope.latest!
      } else {
        definitions.push(definition)
        scope.latest = definition
      }
      if (!isCrowded) further.push(...othersInList(site, finding, definition))
      scope = openScope(scope, finding, source, rows, definition)
    }
  }
  if (further.length === 0) return { definitions, lineKinds }
  return { definitions: definitions.concat(further).sort((a, b) => a.line - b.line), lineKinds }
}

/** What a line defines after its first definition. Each of these has that line alone. */
function othersOnLine(tools: Tools, site: LineSite, scope: Scope, first: Finding | undefined): Definition[] {
  const line = site.row + 1
  const { definitions } = scan(tools, tools.lex(spreadOut(site, tools.lex)), { ...scope, place: site.place })
  return definitions
    .filter(({ name }, at) => at > 0 || name !== first?.name)
    .map((definition) => ({ ...definition, line, start: line, end: line }))
}

function isNextClause({ latest }: Scope, { name, kind }: Definition): boolean {
  return latest?.name === name && latest.kind === kind && (kind === 'function' || kind === 'method')
}

/** The last row of an annotation, which goes on for as long as its brackets or strings do. */
function findPreambleEnd(
  { roles, depths, indents }: LexedFile,
  first: number,
  limit: number,
  unclosed: boolean,
): number {
  let last = first
  for (; last < limit; last++) {
    const next = last + 1
    const inText = roles[next] === LineRole.text || roles[next] === LineRole.continuation
    if (!inText && depths[next]! <= depths[first]! && !(unclosed && indents[next]! > indents[first]!)) break
  }
  return last
}

function lineKindsOf({ lines, roles }: LexedFile): Uint8Array {
  const kinds = new Uint8Array(roles.length)
  for (let row = 0; row < roles.length; row++) {
    const role = roles[row]
    if (role === LineRole.code || role === LineRole.continuation || role === LineRole.directive)
      kinds[row] = LineKind.code
    else if (role !== LineRole.blank && !isBlank(lines[row]!)) kinds[row] = LineKind.comment
  }
  return kinds
}
