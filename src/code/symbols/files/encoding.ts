import type { Parse } from './parsed-file.js'

/** The fields that hold an expression, or a list of them. */
const LINKS = new Set(
  'of call callee args typeArgs whole options parts type value receiver bases typeParameters wildcards mentions'.split(
    ' ',
  ),
)

type Node = Record<string, unknown>

/**
 * Expressions share their parts, and a call and its callee point at each other, so JSON cannot hold them as they are.
 * Each is written once, in a table, and a link becomes its position there.
 */
export function encodeParse({ symbols, ...rest }: Parse): string {
  const positions = new Map<unknown, number>()
  const positionOf = (expr: unknown): number => {
    const known = positions.get(expr)
    if (known === undefined) positions.set(expr, positions.size)
    return known ?? positions.size - 1
  }
  const flat = (node: object): Node => {
    const copy: Node = {}
    for (const key in node) {
      const value = (node as Node)[key]
      if (value === undefined || value === false) continue
      if (LINKS.has(key)) copy[key] = Array.isArray(value) ? value.map(positionOf) : positionOf(value)
      else copy[key] = Array.isArray(value) && typeof value[0] === 'object' ? (value as object[]).map(flat) : value
    }
    return copy
  }
  const head = flat(symbols)
  const table: Node[] = []
  for (const expr of positions.keys()) table.push(flat(expr as object))
  return JSON.stringify([{ ...rest, symbols: head }, table])
}

export function decodeParse(text: string): Parse {
  const [parse, table] = JSON.parse(text) as [Parse, Node[]]
  const link = (node: object): void => {
    const fields = node as Node
    for (const key in fields) {
      const value = fields[key]
      if (LINKS.has(key))
        fields[key] = typeof value === 'number' ? table[value] : (value as number[]).map((position) => table[position])
      else if (key === 'parameters') (value as object[]).forEach(link)
    }
  }
  const { symbols } = parse
  for (const nodes of [table, [symbols], symbols.scopes, symbols.declarations]) nodes.forEach(link)
  return parse
}
