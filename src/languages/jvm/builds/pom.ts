import { parse, type TNode } from 'txml/txml'
import { messageOf } from '../../../util/errors.js'
import { ManifestError } from '../../shared/manifest-text.js'
export function projectOf(file: string, text: string): TNode {
  let project: TNode | string | undefined
  try {
    // By default `link` and `input` are read as in HTML, where they have no end tag.
    project = parse(text, { selfClosingTags: [], decodeEntities: true }).find((node) => isTag(node, 'project'))
  } catch (error) {
    if (error instanceof RangeError) throw new ManifestError(file, 1, 'it is nested too deeply')
    const [what = '', line = ''] = messageOf(error).split('\nLine: ')
    throw new ManifestError(file, (parseInt(line) || 0) + 1, what.toLowerCase())
  }
  if (typeof project === 'object') return project
  throw new ManifestError(file, 1, 'it has no <project>')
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
