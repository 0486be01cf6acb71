import type { Definition, DefinitionKind } from '../outline.js'
import { OPEN_BRACE } from './characters.js'
import { Within, type ScannerGrammar } from './grammar.js'
import type { Finding } from './matcher.js'
import type { LexedFile } from './source.js'

export interface Scope {
  parent: Scope | undefined
  keyword: string
  lastRow: number
  /** The bracket depth of the line that opens the scope, and of the lines directly in its braces. */
  depth: number
  bodyDepth: number
  /** The place of the lines directly in the scope. */
  place: number
  /** What the names in the scope are qualified by, with its trailing dot. */
  qualifier: string
  /** How many definitions enclose the lines of the scope. */
  level: number
  /** How many scopes enclose them, namespaces and sections included. */
  nesting: number
  /** The latest definition directly in the scope. */
  latest: Definition | undefined
}

export function fileScope(source: LexedFile): Scope {
  const lastRow = source.lines.length - 1
  return {
    parent: undefined,
    keyword: '',
    lastRow,
    depth: 0,
    bodyDepth: 0,
    place: Within.top,
    qualifier: '',
    level: 0,
    nesting: 0,
    latest: undefined,
  }
}

export function placeOf(grammar: ScannerGrammar, source: LexedFile, row: number, scope: Scope): number {
  const depth = source.depths[row]!
  if (depth === scope.bodyDepth && (scope.place === Within.top || source.brackets[row] === OPEN_BRACE)) {
    return scope.place
  }
  return depth === scope.depth && !grammar.braces ? scope.place : Within.local
}

export function openScope(
  parent: Scope,
  finding: Finding,
  source: LexedFile,
  rows: { first: number; last: number },
  definition?: Definition,
): Scope {
  const depth = source.depths[rows.first]!
  // A wrapper such as `(function () {` opens more than one bracket.
  const wrapperDepth = finding.kind === 'namespace' ? (source.depths[rows.first + 1] ?? 0) : 0
  const qualifies = definition !== undefined && definition.kind !== 'test'
  return {
    parent,
    keyword: finding.keyword,
    lastRow: rows.last,
    depth,
    bodyDepth: Math.max(depth + 1, wrapperDepth),
    place: placeInside(finding),
    qualifier: qualifies ? `${definition.qualifiedName}.` : parent.qualifier,
    level: parent.level + (definition ? 1 : 0),
    nesting: parent.nesting + 1,
    latest: undefined,
  }
}

function placeInside({ kind }: Finding): number {
  if (kind === 'type' || kind === 'extension' || kind === 'section') return Within.member
  return kind === 'module' || kind === 'namespace' ? Within.top : Within.local
}

export function definitionKindOf({ kind }: Finding, scope: Scope): DefinitionKind {
  if (kind === 'module') return 'type'
  return kind === 'function' && scope.place === Within.member ? 'method' : (kind as DefinitionKind)
}

export function qualifiedNameOf({ kind, owner, name = '' }: Finding, scope: Scope, isDirective: boolean): string {
  if (kind === 'test' || isDirective) return name
  if (!owner) return scope.qualifier + name
  const owners = owner.split(/[.:]/).filter(Boolean)
  return scope.qualifier + [...owners, name].join('.')
}
