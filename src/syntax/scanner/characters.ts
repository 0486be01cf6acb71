export const TAB = 9
export const NEWLINE = 10
export const SPACE = 32
export const DOUBLE_QUOTE = 34
export const HASH = 35
export const SINGLE_QUOTE = 39
export const OPEN_PARENTHESIS = 40
export const COLON = 58
export const SEMICOLON = 59
export const AT_SIGN = 64
export const BACKSLASH = 92
export const BACKTICK = 96
export const OPEN_BRACE = 123
export const CLOSE_BRACE = 125

/** Nothing past this column can make a line a definition, which bounds the cost of every pattern. */
export const MAX_COLUMNS = 400

export function isWordCharacter(code: number): boolean {
  return (
    (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || (code >= 48 && code <= 57) || code === 95 || code > 127
  )
}

export function isClosingBracket(code: number): boolean {
  return code === 41 || code === 93 || code === CLOSE_BRACE
}

export function skipSpaces(text: string, from: number): number {
  let at = from
  while (at < text.length && text.charCodeAt(at) <= SPACE) at++
  return at
}

export function skipWord(text: string, from: number): number {
  let at = from
  while (at < text.length && isWordCharacter(text.charCodeAt(at))) at++
  return at
}

export function isBlank(line: string): boolean {
  return skipSpaces(line, 0) === line.length
}
