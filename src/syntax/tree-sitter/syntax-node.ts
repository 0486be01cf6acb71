import type { Node } from 'web-tree-sitter'

const NO_NODES: SyntaxNode[] = []
const NO_TOKENS: string[] = []

/** A named node of a syntax tree, copied out of the parser's memory, where each look at it would cost a call. */
export class SyntaxNode {
  children: readonly SyntaxNode[] = NO_NODES
  /** The keywords and operators that stand directly in it. */
  tokens: readonly string[] = NO_TOKENS

  constructor(
    readonly type: string,
    readonly field: string | undefined,
    readonly start: number,
    readonly end: number,
    private readonly source: { text: string; offset: number },
  ) {}

  get text(): string {
    return this.source.text.slice(this.start - this.source.offset, this.end - this.source.offset)
  }

  get first(): SyntaxNode | undefined {
    return this.children[0]
  }

  get last(): SyntaxNode | undefined {
    return this.children.at(-1)
  }

  get(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field)
  }

  all(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field)
  }

  find(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type)
  }

  /** How many commas stand before a child. That is its position in a list which may have holes. */
  positionOf(child: number): number {
    const { children, source } = this
    const gaps = children
      .slice(0, child + 1)
      .map(({ start }, at) =>
        source.text.slice((children[at - 1]?.end ?? this.start) - source.offset, start - source.offset),
      )
    return gaps.join('').split(',').length - 1
  }

  has(token: string): boolean {
    return this.tokens.includes(token)
  }
}

/** Copies a tree, without its comments. `offset` is where `text` starts in its file. */
export function copyTree(root: Node, text: string, offset: number): SyntaxNode {
  const source = { text, offset }
  const { language } = root.tree
  const cursor = root.walk()
  const isNamed: boolean[] = []
  const copy = (type: string): SyntaxNode => {
    const field = language.fields[cursor.currentFieldId] ?? undefined
    const node = new SyntaxNode(type, field, cursor.startIndex + offset, cursor.endIndex + offset, source)
    if (type.endsWith('identifier') && !/^(?:scoped|nested|qualified|initialized)/.test(type)) return node
    if (/string(?:_literal)?$/.test(type) && !/\{|\$\w/.test(node.text)) return node
    if (!cursor.gotoFirstChild()) return node
    const [children, tokens]: [SyntaxNode[], string[]] = [[], []]
    do {
      const id = cursor.nodeTypeId
      const name = language.types[id] ?? cursor.nodeType
      if (!(isNamed[id] ??= cursor.nodeIsNamed)) tokens.push(name)
      else if (!name.endsWith('comment')) children.push(copy(name))
    } while (cursor.gotoNextSibling())
    cursor.gotoParent()
    node.children = children
    node.tokens = tokens
    return node
  }
  try {
    return copy(root.type)
  } finally {
    cursor.delete()
  }
}
