/** The text as written, then with its accents composed or decomposed where that differs. They look the same. */
export function spellingsOf(text: string): string[] {
  return /[\u0080-\uffff]/.test(text) ? [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])] : [text]
}
