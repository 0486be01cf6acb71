import type { Node } from 'web-tree-sitter'
import type { Found, Place, Rule } from './grammar.js'

/** The commonest rule: the name is in a field of the node. */
export function named(kind: Found['kind'], field = 'name'): Rule {
  return (node) => ({ kind, name: node.childForFieldName(field) })
}

/** For a node that declares several names at once, as `int a, b` does. */
export function eachNamed(kind: Found['kind'], namesOf: (node: Node) => readonly (Node | null | undefined)[]): Rule {
  return (node) => namesOf(node).map((name) => ({ kind, name }))
}

export function opens(place: Place): Rule {
  return () => place
}

/** Local variables are no definitions. */
export function unlessLocal(rule: Rule): Rule {
  return (node, site) => (site.place === 'local' ? undefined : rule(node, site))
}

/** One rule for several types of node. */
export function all(types: readonly string[], rule: Rule): Record<string, Rule> {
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
