import { parse, type TNode } from 'txml/txml'
import { messageOf } from '../../util/errors.js'
import { ManifestError } from './manifest-text.js'

/** The outer element of a manifest, which has to have this tag. */
export function rootElementOf(file: string, text: string, tag: string): TNode {
  let root: TNode | string | undefined
  try {
    // By default `link` and `input` are read as in HTML, where they have no end tag.
    root = parse(text, { selfClosingTags: [], decodeEntities: true }).find((node) => isTag(node, tag))
  } catch (error) {
    if (error instanceof RangeError) throw new ManifestError(file, 1, 'it is nested too deeply')
    const [what = '', line = ''] = messageOf(error).split('\nLine: ')
    throw new ManifestError(file, (parseInt(line) || 0) + 1, what.toLowerCase())
  }
  if (typeof root === 'object') return root
  throw new ManifestError(file, 1, `it has no <${tag}>`)
}

function isTag(node: TNode | string, tag: string): node is TNode {
  return typeof node === 'object' && node.tagName === tag
}

export function nodesAt(node: TNode, ...tags: string[]): TNode[] {
  return tags.reduce(
    (nodes, tag) => nodes.flatMap(({ children }) => children.filter((child) => isTag(child, tag))),
    [node],
  )
}

export function textAt(node: TNode, ...tags: string[]): string | undefined {
  const parts = nodesAt(node, ...tags)[0]?.children.filter((child) => typeof child === 'string')
  return parts?.join('').trim() || undefined
}

/** The elements with a tag at any depth, in order. Undefined text, and text that does not parse, have none. */
export function elementsIn(text: string | undefined, tag: string): TNode[] {
  const found: TNode[] = []
  const visit = (node: TNode | string): void => {
    if (isTag(node, tag)) found.push(node)
    if (typeof node === 'object') node.children.forEach(visit)
  }
  try {
    parse(text ?? '', { selfClosingTags: [], decodeEntities: true }).forEach(visit)
  } catch {
    return []
  }
  return found
}
