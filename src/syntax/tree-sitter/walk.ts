import type { Node } from 'web-tree-sitter'
import type { Definition } from '../outline.js'
import { OPAQUE, type NodeDefinition, type TreeGrammar, type NodeScope, type NodeSite } from './grammar.js'

/** As in the scanner. It also bounds the work that a line of the file can cause. */
const MOST_NESTING = 24

export interface Branch {
  definition: Definition
  children: Branch[]
  /** Whether the parser understood all of it. */
  sound: boolean
}

export interface ParsedTree {
  branches: Branch[]
  sound: boolean
}

interface Scope extends NodeSite {
  /** The offset past the scope. */
  end: number
  /** What the names in the scope are qualified by, with its trailing dot. */
  qualifier: string
  /** The innermost definition, the scope's own included. */
  branch?: Branch
}

/** Applies the grammar's rules to a tree. The search for the nodes that have a rule runs inside the parser. */
export function walk(grammar: TreeGrammar, root: Node, lines: readonly string[]): ParsedTree {
  const file: ParsedTree = { branches: [], sound: !root.hasError }
  const scopes: Scope[] = [{ place: 'top', opener: root.type, end: Infinity, qualifier: '' }]
  const preambles = new Preambles(lines)
  for (const node of root.descendantsOfType([...grammar.preambles, ...Object.keys(grammar.rules)])) {
    // A keyword may have the name of a type of node, as `class` does.
    if (node.startIndex < preambles.end || !node.isNamed) continue
    const rule = grammar.rules[node.type]
    if (!rule) {
      preambles.add(node)
      continue
    }
    while (node.startIndex >= scopes.at(-1)!.end) scopes.pop()
    const scope = scopes.at(-1)!
    const result = scopes.length > MOST_NESTING ? OPAQUE : rule(node, scope)
    if (result === OPAQUE) {
      file.sound = false
      for (const { branch } of scopes) if (branch) branch.sound = false
    } else if (typeof result === 'string') {
      if (result !== 'local' || scope.place !== 'local')
        scopes.push({ ...scope, place: result, opener: node.type, end: node.endIndex })
    } else if (result) {
      const opened = [result].flat().flatMap((found) => define(found, node, scope, preambles) ?? [])
      for (const { branch } of opened) (scope.branch?.children ?? file.branches).push(branch)
      scopes.push(...opened.slice(-1))
    }
  }
  return file
}

function define(found: NodeDefinition, node: Node, scope: Scope, preambles: Preambles): Required<Scope> | undefined {
  const { kind, owners = [], first = node, last = node } = found
  const name = typeof found.name === 'string' ? found.name : found.name?.text
  if (!name || name === '_') return undefined
  const at = found.at ?? (typeof found.name === 'string' ? node : found.name!)
  const qualifiedName = kind === 'test' || found.global ? name : scope.qualifier + [...owners, name].join('.')
  const isMethod = kind === 'function' && scope.place === 'member' && !found.global
  const definition: Definition = {
    name,
    qualifiedName,
    kind: kind === 'module' ? 'type' : isMethod ? 'method' : kind,
    line: firstLineOf(at),
    start: preambles.startOf(firstLineOf(first)),
    end: lastLineOf(last),
    depth: scope.branch ? scope.branch.definition.depth + 1 : 0,
  }
  return {
    place: placeInside(kind),
    opener: node.type,
    end: last.endIndex,
    qualifier: kind === 'test' ? scope.qualifier : `${qualifiedName}.`,
    branch: { definition, children: [], sound: !(node.hasError || first.hasError || last.hasError) },
  }
}

function placeInside(kind: NodeDefinition['kind']): NodeScope {
  if (kind === 'type' || kind === 'extension') return 'member'
  return kind === 'module' ? 'top' : 'local'
}

/** Follows the comments and annotations of a file, in order, to tell where a definition's own begin. */
class Preambles {
  /** The offset past the latest comment or annotation. */
  end = 0
  /** By the last line of each run that has its lines to itself, its first line. */
  private readonly starts = new Map<number, number>()
  private run: { start: number; line: number } | undefined

  constructor(private readonly lines: readonly string[]) {}

  add(node: Node): void {
    const first = firstLineOf(node)
    const last = lastLineOf(node)
    const { row, column } = node.endPosition
    const beginsLine = this.lines[first - 1]!.search(/\S/) >= node.startPosition.column
    const start = beginsLine ? this.startOf(first) : this.run?.line === first ? this.run.start : undefined
    const rest = row >= last ? '' : this.lines[row]!.slice(column).trimStart()
    this.end = node.endIndex
    this.run = start === undefined || !/^(?:[/#@[]|$)/.test(rest) ? undefined : { start, line: last }
    if (this.run && rest === '') this.starts.set(last, this.run.start)
  }

  /** The first line of what leads up to `line`, or else that line. */
  startOf(line: number): number {
    return this.starts.get(line - 1) ?? line
  }
}

/** The first and last line of a node, from 1. */
function firstLineOf(node: Node): number {
  return node.startPosition.row + 1
}

/** Some nodes take in the line breaks after them. */
function lastLineOf(node: Node): number {
  const { text } = node
  const trailing = text.slice(text.trimEnd().length)
  return Math.max(node.endPosition.row + 2 - trailing.split('\n').length, firstLineOf(node))
}
