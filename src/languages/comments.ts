import { scannedLanguageOf } from './index.js'
import { proseOf } from './markdown.js'
import { createLexer } from './scanner/lexer.js'
import { blockComment, lineComment, quoted, type Span } from './scanner/syntax.js'

const BLOCKS = ['/* */', '<!-- -->', '<%-- --%>', '<%# %>', '<# #>', '{{! }}', '{# #}', '{- -}', '(* *)', '#| |#']
const MULTI_LINE = { reach: Infinity }

/** A mark in the middle of a word, as in a URL or a glob, opens nothing. */
const apart = (span: Span, mark: string): Span => ({ ...span, pattern: new RegExp(`(?<![^\\s>{;,])${mark}`, 'y') })

/** The comments and strings of nearly every language that has no grammar here. */
const ANY_LANGUAGE: readonly Span[] = [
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
  [/\.rst$/i, /^\.\. (?![\w-]+::).*/gm],
]

let lexAny: ReturnType<typeof createLexer> | undefined

/** Where each comment starts and ends, as offsets into the lines joined by `\n`. */
export function commentsOf(path: string, lines: readonly string[]): number[] {
  const language = scannedLanguageOf(path, lines)
  if (language?.comments) return language.comments(lines)
  const wholeLine = WHOLE_LINES.find(([file]) => file.test(path))?.[1]
  if (wholeLine) return boundsOf(lines, wholeLine)
  if (language?.id === 'markdown')
    return boundsOf(proseOf(lines), /<!--(?:(?!<!--)[^]){0,4000}?-->|\{\/\*(?:(?!\{\/\*).)*?\*\/\}/g)
  const comments: number[] = []
  lexAny ??= createLexer({ spans: ANY_LANGUAGE })
  lexAny(/\.ya?ml$/i.test(path) ? withoutBlockScalars(lines) : lines, comments)
  return comments
}

function boundsOf(lines: readonly string[], comment: RegExp): number[] {
  return [...lines.join('\n').matchAll(comment)].flatMap(({ 0: text, index }) => [index, index + text.length])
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
