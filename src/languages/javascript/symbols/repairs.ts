/** Valid syntax that the grammar cannot read, and that names nothing which matters. */
const UNREADABLE = [
  // `export type *`
  /(?<=^export )type(?= \*)/g,
  // `in` or `out` before a type parameter
  /(?<=^\s{0,12}|<|, )(?:in out|in|out)(?= [A-Z]\w{0,80}(?:[,>]| extends| =|$))/g,
  // `f<typeof import('a')>()`, and type arguments before a template
  /<typeof import\([^()]{1,200}\)>(?=\()|(?<=[\w)])<[^`=<]{1,300}>(?=`)/g,
  // `&` in an attribute of JSX
  /&(?=\w{1,40}=)/g,
]

/** A member of a type that the grammar takes for more of the line before, unless that ends in `;`. */
const OPENS_MEMBER = /^\s*(?:<[A-Z_]\w{0,80}(?: extends\b| =|,|>\()|<$|(?:in|instanceof)(?:\??:|_|\d))/
const ENDS_TYPE = /(?<!=)>$|[\w\])}'"]$/
const COMMENT = /^\s*(?:$|\/[/*]|\*)/

export function repaired(given: readonly string[]): string[] {
  const lines = given.map((line) =>
    UNREADABLE.reduce((text, pattern) => text.replace(pattern, (part) => ' '.repeat(part.length)), line),
  )
  let previous = -1
  lines.forEach((line, row) => {
    if (COMMENT.test(line)) return
    if (OPENS_MEMBER.test(line) && ENDS_TYPE.test(lines[previous] ?? '')) lines[previous] = `${lines[previous]!};`
    previous = row
  })
  return lines
}
