const WORD = String.raw`[A-Z][A-Z\d]*_[A-Z\d_]+`
const ALONE = new RegExp(String.raw`^\s*${WORD}(?:\([^()]*\))?\s*$`)
/** Before the name of a class, or before a declaration that is whole without it. */
const ATTRIBUTE = new RegExp(
  String.raw`(?<=\b(?:class|struct) )(?:${WORD} ){1,4}(?=(?!final\b)\w)|\b[A-Z][A-Z\d_]*_(?:API|EXPORT|EXTERN|INLINE|CONSTEXPR\d*|NODISCARD|NOEXCEPT|NORETURN|OVERRIDE|PUBLIC|FUNC|UNUSED)\b(?! ?[(=,)])`,
  'g',
)

/** Puts spaces in place of the words in capitals that stand where no name can, and so are macros which the grammar would stumble over. */
export function withoutMacros(lines: readonly string[]): string[] {
  const blank = (text: string): string => ' '.repeat(text.length)
  return lines.map((line, row) => {
    if (/^\s*#/.test(line)) return line
    // It may also be the last item of a list, or the head of a block.
    const isAlone =
      ALONE.test(line) &&
      !/[,(=|\\]$/.test(lines[row - 1]?.trimEnd() ?? '') &&
      !/^\s*[-{}),;.?:|]/.test(lines[row + 1] ?? '')
    return isAlone ? blank(line) : line.replace(ATTRIBUTE, blank)
  })
}
