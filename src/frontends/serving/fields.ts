/** A task that may come as several words or phrases. Anything else is left for the schema to refuse. */
export function joinedWords(value: unknown): unknown {
  return Array.isArray(value) && value.every((word) => typeof word === 'string') ? value.join(' ') : value
}

/** A model or a form sends these for a field that it has nothing to put in. */
export function withoutBlanks(fields: object): Record<string, unknown> {
  const isBlank = (value: unknown): boolean =>
    value === null || value === '' || (Array.isArray(value) && value.length === 0)
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value)))
}
