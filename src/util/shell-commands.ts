import { forEachChild, parse, type SyntaxNode } from 'unbash'

/** The words of each simple command in shell text, in order and without their quotes. An assignment is one word. */
export function shellCommandsOf(text: string): string[][] {
  const commands: string[][] = []
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Command')
      commands.push(
        [...node.prefix, ...(node.name ? [node.name] : []), ...node.suffix].flatMap((part) => {
          if (part.type === 'Word') return part.value
          return part.type === 'Assignment' && part.value.type === 'Word' ? `${part.name}=${part.value.value}` : []
        }),
      )
    forEachChild(node, visit)
  }
  visit(parse(text))
  return commands
}
