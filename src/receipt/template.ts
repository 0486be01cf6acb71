/** A template with its `{names}` replaced. Other braces are the shell's. */
export function filled(template: string, values: Partial<Record<string, string>>): string {
  return template.replace(/(?<!\$)\{(\w+)\}/g, (whole, name: string) => entryOf(values, name) ?? whole).trim()
}

/** Never what every object inherits, such as `constructor`. */
export function entryOf<Value>(table: Partial<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined
}
