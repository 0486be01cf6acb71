import type { Node } from 'web-tree-sitter'

/** The first and last line of a node, from 1. */
export function firstLineOf(node: Node): number {
  return node.startPosition.row + 1
}

/** Some nodes take in the line breaks after them. */
export function lastLineOf(node: Node): number {
  const { text } = node
  const trailing = text.slice(text.trimEnd().length)
  return Math.max(node.endPosition.row + 2 - trailing.split('\n').length, firstLineOf(node))
}
