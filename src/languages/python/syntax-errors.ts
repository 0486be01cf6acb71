import type { ConcreteNode } from '../../syntax/structure/concrete-tree.js'

/** The usual mistakes that the grammar accepts, and for which Python refuses the whole file. */
export function hasSyntaxError(root: ConcreteNode, text: string): boolean {
  return root.within().some((node) => {
    if (node.type === 'await') return functionAround(node)?.ofType('async').length === 0
    if (node.type === 'parameters' || node.type === 'argument_list') return isMisordered(node) || repeatsName(node)
    return isMisaligned(node, text)
  })
}

function functionAround({ parent }: ConcreteNode): ConcreteNode | undefined {
  return !parent || parent.type === 'function_definition' ? parent : functionAround(parent)
}

/** Up to a star, all that follows a value with a name needs one too. */
function isMisordered({ children }: ConcreteNode): boolean {
  const items = children.filter(
    ({ type }) => /^\w/.test(type) && !/^(?:comment|positional_separator|line_continuation)$/.test(type),
  )
  const star = items.findIndex(({ text }) => text.startsWith('*'))
  const named = (star < 0 ? items : items.slice(0, star)).map(({ type }) =>
    /default_parameter$|^keyword_argument$/.test(type),
  )
  return named.includes(true) && named.lastIndexOf(false) > named.indexOf(true)
}

function repeatsName({ type, children }: ConcreteNode): boolean {
  const names = children
    .filter((each) => (type === 'parameters' ? each.type !== 'comment' : each.type === 'keyword_argument'))
    .flatMap(({ text }) => /^\*{0,2}([\p{L}\p{N}_]+)/u.exec(text)?.[1] ?? [])
  return new Set(names).size < names.length
}

/** The parser makes the best of an empty block, and of statements that are not aligned. */
function isMisaligned(node: ConcreteNode, text: string): boolean {
  const indentOf = ({ start }: ConcreteNode): string =>
    text.slice(start === 0 ? 0 : text.lastIndexOf('\n', start - 1) + 1, start)
  const isBody = node.type === 'block' || !node.parent
  const lines = isBody
    ? node.children.filter(({ type }) => type !== 'comment')
    : [
        node,
        ...node.children.filter(({ type }) =>
          /^(?:(?:elif|else|except|finally)_clause|decorator|\w+_definition)$/.test(type),
        ),
      ]
  if (!isBody && lines.length === 1) return false
  const indents = new Set([
    ...(node.parent ? [] : ['']),
    ...lines.map(indentOf).filter((indent) => indent.trim() === ''),
  ])
  return indents.size > 1 || (node.type === 'block' && lines.length === 0)
}
