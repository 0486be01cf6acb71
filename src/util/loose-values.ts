export type Table = Partial<Record<string, unknown>>

/** The table under these keys. A parsed file may hold anything, so what is no table counts as an empty one. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const table = isTable(value) ? value : {}
  const [key, ...rest] = keys
  return key === undefined ? table : tableAt(Object.hasOwn(table, key) ? table[key] : undefined, ...rest)
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}

export function stringsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : []
}

export function jsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
