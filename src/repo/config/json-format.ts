export interface JsonStyle {
  /** One level of indentation. */
  unit: string
  newline: string
}

const USUAL: JsonStyle = { unit: '  ', newline: '\n' }
const WIDTH = 80

export function styleOf(text: string): JsonStyle {
  return {
    unit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? USUAL.unit,
    newline: text.includes('\r\n') ? '\r\n' : USUAL.newline,
  }
}

export function onOneLine(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(onOneLine).join(', ')}]`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  return `{ ${Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}: ${onOneLine(item)}`)
    .join(', ')} }`
}

/** As Prettier leaves it: objects open up, and a list of strings stays on its line if it fits after `lead` characters. */
export function formatJson(value: unknown, style = USUAL, indent = '', lead = 0): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const isList = Array.isArray(value)
  const isFlat = isList && value.every((item) => typeof item !== 'object')
  if (isFlat && indent.length + lead + onOneLine(value).length < WIDTH) return onOneLine(value)
  const inner = indent + style.unit
  const lines = Object.entries(value).map(([key, item]) => {
    const label = isList ? '' : `${JSON.stringify(key)}: `
    return `${style.newline}${inner}${label}${formatJson(item, style, inner, label.length)}`
  })
  return `${isList ? '[' : '{'}${lines.join(',')}${style.newline}${indent}${isList ? ']' : '}'}`
}
