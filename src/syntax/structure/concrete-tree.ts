import type { Node } from 'web-tree-sitter'

/** A node of a syntax tree with all its tokens and comments, copied out of the parser's memory. */
export class ConcreteNode {
  children: ConcreteNode[] = []

  constructor(
    readonly type: string,
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    readonly parent: ConcreteNode | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end)
  }

  get(field: string): ConcreteNode | undefined {
    return this.children.find((child) => child.field === field)
  }

  all(field: string): ConcreteNode[] {
    return this.children.filter((child) => child.field === field && child.type !== ',')
  }

  ofType(...types: string[]): ConcreteNode[] {
    return this.children.filter(({ type }) => types.includes(type))
  }

  /** This node and all in it, but for what lies in a node that `skips` accepts. */
  within(skips: (node: ConcreteNode) => boolean = () => false): ConcreteNode[] {
    const nodes: ConcreteNode[] = [this]
    for (const node of nodes) for (const child of node.children) if (!skips(child)) nodes.push(child)
    return nodes
  }
}

export function concreteTreeOf(root: Node, text: string): ConcreteNode {
  const { fields, types } = root.tree.language
  const cursor = root.walk()
  const copy = (parent: ConcreteNode | undefined): ConcreteNode => {
    const [type, field] = [types[cursor.nodeTypeId] ?? cursor.nodeType, fields[cursor.currentFieldId] ?? undefined]
    const node = new ConcreteNode(type, field, cursor.startIndex, cursor.endIndex, parent, text)
    if (!cursor.gotoFirstChild()) return node
    do node.children.push(copy(node))
    while (cursor.gotoNextSibling())
    cursor.gotoParent()
    return node
  }
  try {
    return copy(undefined)
  } finally {
    cursor.delete()
  }
}
