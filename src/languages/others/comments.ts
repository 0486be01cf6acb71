import { createLexer } from '../../syntax/scanner/lexer.js'
import { boundsOf } from '../../syntax/scanner/prose.js'
import { blockComment, lineComment, quoted, type LiteralSpan } from '../../syntax/scanner/syntax.js'

const BLOCKS = ['/* */', '<!-- -->', '<%-- --%>', '<%# %>', '<# #>', '{{! }}', '{# #}', '{- -}', '(* *)', '#| |#']
const MULTI_LINE = { reach: Infinity }

/** A mark in the middle of a word, as in a URL or a glob, opens nothing. */
const apart = (span: LiteralSpan, mark: string): LiteralSpan => ({
  ...span,
  pattern: new RegExp(`(?<![^\\s>{;,])${mark}`, 'y'),
})

/** The comments and strings of nearly every language that has no grammar here. */
const ANY_LANGUAGE: readonly LiteralSpan[] = [
  ...BLOCKS.map((pair) => blockComment(...(pair.split(' ') as [string, string]))).map((span) =>
    span.open === '/*' ? apart(span, '/\\*') : span,
  ),
  ...['#', '//', '--', ';', '%', '!'].map((mark) => apart(lineComment(mark), mark)),
  quoted('"""', MULTI_LINE),
  quoted("'''", MULTI_LINE),
  quoted('`', MULTI_LINE),
  quoted('"'),
  quoted("'", { pattern: /(?<!\w)'/y }),
]

/** Comments that are a whole line, by marks that mean something else elsewhere. */
const WHOLE_LINES: readonly [file: RegExp, line: RegExp][] = [
  [/\.(?:vb|vbs|bas)$/i, /^[ \t]*(?:'|rem\b).*/gim],
  [/\.(?:bat|cmd)$/i, /^[ \t]*@?(?:::|rem\b).*/gim],
  [/(?:\.vim|vimrc)$/i, /^[ \t]*".*/gm],
]

let lexAny: ReturnType<typeof createLexer> | undefined

/** `Scanner.comments` for a file that no scanner reads. */
export function guessComments(path: string, lines: readonly string[]): number[] {
  const wholeLine = WHOLE_LINES.find(([file]) => file.test(path))?.[1]
  if (wholeLine) return boundsOf(lines, wholeLine)

  const comments: number[] = []
  lexAny ??= createLexer({ spans: ANY_LANGUAGE })
  lexAny(
    /\.ya?ml$/i.test(path) ? withoutBlockScalars(lines) : lines,
    (start, end, isComment) => isComment && comments.push(start, end),
  )
  return comments
}

/** The lines under `key: |` are a string. */
function withoutBlockScalars(lines: readonly string[]): string[] {
  let keyColumn = Infinity
  return lines.map((line) => {
    if (line.trim() === '' || line.search(/\S/) > keyColumn) return ' '.repeat(line.length)
    keyColumn = /^[^#]*[:-] [|>][-+\d]*\s*(?:#.*)?$/.test(line) ? line.search(/[^\s-]|- [|>]/) : Infinity
    return line
  })
}
