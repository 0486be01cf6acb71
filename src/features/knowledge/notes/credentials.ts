import { maskText } from '../../../repo/redaction/mask.js'

/** The first line, from 1, that holds a credential. */
export function credentialLineOf(text: string, masked = maskText(text)): number | undefined {
  const shown = masked.split('\n')
  const row = text.split('\n').findIndex((line, at) => line !== shown[at])
  return row < 0 ? undefined : row + 1
}
