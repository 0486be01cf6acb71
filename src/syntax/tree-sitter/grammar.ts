import type { Node } from 'web-tree-sitter'
import type { DefinitionKind } from '../outline.js'

/** Directly in a file or module, directly in a type, or in the body of something that runs. */
export type NodeScope = 'top' | 'member' | 'local'

/** Where a node stands. */
export interface NodeSite {
  place: NodeScope
  /** The type of the node that opened the place. */
  opener: string
}

export interface NodeDefinition {
  /** A `module` is a type whose functions are not methods. A `function` directly in a type becomes a method. */
  kind: DefinitionKind | 'module'
  /** A name that the parser had to make up, or did not find, defines nothing. */
  name: Node | string | null | undefined
  /** Owners that are written with the name, outermost first. */
  owners?: readonly string[]
  /** The node that starts on the definition's `line`, if that is not the name. */
  at?: Node
  /** The whole definition, if that is more than the node that the rule was given. */
  first?: Node
  last?: Node
  /** Macros belong to nothing, wherever they stand. */
  global?: boolean
}

/** A node that may hold definitions which its tree does not show, such as the arguments of a macro. */
export const OPAQUE = 'opaque'

/** What a node defines, or else the place that it opens for the nodes in it. */
export type NodeRule = (
  node: Node,
  site: NodeSite,
) => NodeDefinition | NodeDefinition[] | NodeScope | typeof OPAQUE | undefined

export interface TreeGrammar {
  /** The language's name in the name of its wasm file. */
  wasm: string

  /** For a file that holds other text too: its lines, with all but the code emptied. */
  codeOf?: (lines: readonly string[]) => string[]
  /** The types of the comments and annotations that belong to the definition below them. */
  preambles: readonly string[]
  /** The rule for each type of node. */
  rules: Readonly<Record<string, NodeRule>>
}

/** The commonest rule: the name is in a field of the node. */
export function named(kind: NodeDefinition['kind'], field = 'name'): NodeRule {
  return (node) => ({ kind, name: node.childForFieldName(field) })
}

/** For a node that declares several names at once, as `int a, b` does. */
export function eachNamed(
  kind: NodeDefinition['kind'],
  namesOf: (node: Node) => readonly (Node | null | undefined)[],
): NodeRule {
  return (node) => namesOf(node).map((name) => ({ kind, name }))
}

export function opens(place: NodeScope): NodeRule {
  return () => place
}

/** Applies a rule outside function bodies only: local variables are no definitions. */
export function unlessLocal(rule: NodeRule): NodeRule {
  return (node, site) => (site.place === 'local' ? undefined : rule(node, site))
}

/** One rule for several types of node. */
export function all(types: readonly string[], rule: NodeRule): Record<string, NodeRule> {
  return Object.fromEntries(types.map((type) => [type, rule]))
}

export function declarations(...words: string[]): string[] {
  return words.map((word) => `${word}_declaration`)
}

export function childrenOfType(node: Node | null | undefined, type: string): Node[] {
  return node?.namedChildren.filter((child) => child.type === type) ?? []
}

/** The name and owners in a path such as `A::B::name` or `A.B.name`. */
export function pathOf(text: string): { name: string; owners: string[] } {
  const owners = text
    .split(/::|\./)
    .map((part) => part.trim())
    .filter(Boolean)
  return { name: owners.pop() ?? '', owners }
}

/** The text of a string literal, on one line. */
export function titleOf(literal: Node | null | undefined): string | undefined {
  const title = /^(["'`])(.+)\1$/s.exec(literal?.text ?? '')?.[2]
  return title?.replace(/\\(["'`])/g, '$1').replace(/\n\s*/g, ' ')
}
