import { rankOfWord } from '../../output/o200k-estimate.js'

/** What may have been meant, and how common that kind of slip is, up to 1. */
export interface Slip {
  meant: string
  likelihood: number
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'
const KEY_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm']
const SOUND_ALIKE = ['aeiouy', 'sz', 'sc', 'ck']

/** In a shorter word, only a swap or a letter too many or too few of the same is taken for a slip. */
const FEWEST_LETTERS = 5

/** Up to here the tokenizer's words are real ones. Common misspellings, such as `adress`, come later. */
const LAST_REAL_WORD = 70_000

/** A real word was meant as it stands, even if this repository only has a like one: `contrast` is not `contract`. */
export function isRealWord(word: string): boolean {
  return rankOfWord(word.toLowerCase()) <= LAST_REAL_WORD
}

/** The word as it is spelled in America, which is how most code has it. */
export function americanOf(word: string): Slip[] {
  const meant = word.replace(/(?<=\w{3})our(?=s?$)/, 'or').replace(/(?<=\w{4}[iy])s(?=e[sdr]?$|ing$|ations?$)/, 'z')
  return meant === word ? [] : [{ meant, likelihood: 1 }]
}

/** The words that are one slip away. People seldom get the first letter wrong, and words that differ in it abound. */
export function slipsOf(word: string): Slip[] {
  const slips = new Map<string, number>()
  const add = (meant: string, likelihood: number): void => {
    if (meant !== word && (likelihood === 1 || word.length >= FEWEST_LETTERS))
      slips.set(meant, Math.max(slips.get(meant) ?? 0, likelihood))
  }
  for (let at = 1; at <= word.length; at++) {
    const [before, letter, after] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)]
    for (const missing of LETTERS) add(before + missing + letter + after, missing === word[at - 1] ? 1 : 0.7)
    if (letter === '') break
    add(before + after.charAt(0) + letter + after.slice(1), 1)
    // `stripe` is no slip for `strip`, nor `utf16` for `utf6`.
    if (letter === word[at - 1] || (after !== '' && LETTERS.includes(letter)))
      add(before + after, letter === word[at - 1] ? 1 : 0.5)
    for (const right of confusedWith(letter)) add(before + right + after, 0.5)
  }
  return [...slips].map(([meant, likelihood]) => ({ meant, likelihood }))
}

function confusedWith(letter: string): string {
  const row = KEY_ROWS.findIndex((keys) => keys.includes(letter))
  const column = KEY_ROWS[row]?.indexOf(letter) ?? 0
  const near = row < 0 ? [] : KEY_ROWS.slice(Math.max(row - 1, 0), row + 2)
  return [
    ...near.map((keys) => keys.slice(Math.max(column - 1, 0), column + 2)),
    ...SOUND_ALIKE.filter((alike) => alike.includes(letter)),
  ].join('')
}
