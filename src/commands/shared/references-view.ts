import type { Reference } from '../../features/references/data.js'
import { oneLine, type Style } from './style.js'

/** Each run of references in one file, under its path. `noteOf` adds to what a line says of itself. */
export function referenceLines(
  references: readonly Reference[],
  style: Style,
  noteOf: (reference: Reference) => string = () => '',
): string[] {
  const { green, dim } = style.colors
  return references.flatMap((reference, at) => {
    const { path, line, kind, certainty, symbol, text, via } = reference
    const words = [
      ...(certainty === 'possible' ? ['possible'] : []),
      kind,
      noteOf(reference),
      ...(via === undefined ? [] : [`via ${via}`]),
      ...(symbol === undefined ? [] : [kind === 'overrides' || kind === 'extends' ? `as ${symbol}` : `in ${symbol}`]),
    ]
    const row = `  ${green(String(line))} ${dim(`${oneLine(words.filter(Boolean).join(' '))}:`)} ${oneLine(text)}`
    return path === references[at - 1]?.path ? [row] : [style.place(path, line), row]
  })
}
