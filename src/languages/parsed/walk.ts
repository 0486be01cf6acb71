import type { Node } from 'web-tree-sitter'
import type { Definition } from '../types.js'
import { OPAQUE, type Found, type Grammar, type Place, type Site } from './grammar.js'
import { firstLineOf, lastLineOf } from './lines.js'
import { Preambles } from './preamble.js'

/** As in the scanner. It also bounds the work that a line of the file can cause. */
const MOST_NESTING = 24

export interface Branch {
  definition: Definition
  children: Branch[]
  /** Whether the parser understood all of it. */
  sound: boolean
}

export interface Parsed {
  branches: Branch[]
  sound: boolean
}

interface Scope extends Site {
  /** The offset past the scope. */
  end: number
  /** What the names in the scope are qualified by, with its trailing dot. */
  qualifier: string
  /** The innermost definition, the scope's own included. */
  branch?: Branch
}

/** Applies the grammar's rules to a tree. The search for the nodes that have a rule runs inside the parser. */
export function walk(grammar: Grammar, root: Node, lines: readonly string[]): Parsed {
  const file: Parsed = { branches: [], sound: !root.hasError }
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

function define(found: Found, node: Node, scope: Scope, preambles: Preambles): Required<Scope> | undefined {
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

function placeInside(kind: Found['kind']): Place {
  if (kind === 'type' || kind === 'extension') return 'member'
  return kind === 'module' ? 'top' : 'local'
}
