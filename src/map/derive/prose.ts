import { introductionOf } from '../../languages/readme.js'
import { shortened } from '../../receipt/clip.js'
import { linesOf } from '../../repo/never-shown/present.js'
import { maskTokens } from '../../repo/never-shown/tokens.js'

const LONGEST_DESCRIPTION = 160
const CHARACTERS_READ = 20_000

const NOT_PROSE = /^\s*(?:#|[-*+] |\d+\. |\||> ?\[!|:::|<h\d)|^\s*[-=~*]{3,}\s*$/m
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?= [A-Z`]|$)|。/

/** A Python docstring, a Go package comment or a Rust module comment. */
const LEADING_COMMENTS: readonly [file: RegExp, comment: RegExp][] = [
  [/\.py$/, /^(?:[ \t]*(?:#.*)?\n)*[ru]?"""([^]*?)"""/],
  [/\.go$/, /^(?:\/\/ ?|\/\*\n?\s*)(Package \w+ [^]*?)\n(?:\/\/\n|\n|package |\s*\*\/)/m],
  [/\.rs$/, /^((?:\/\/!.*\n)+)/m],
]

/** The first sentence, without markup and on one line. */
export function sentenceOf(written: string): string {
  const text = maskTokens(written.slice(0, CHARACTERS_READ))
    .replace(/!\[[^\]]*\]\([^)]*\)|<\/?[a-z][^<>]*>|\*\*|^\s*> /gm, '')
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])?/g, '$1')
    .replace(/\s+/g, ' ')
    .trim()
  const end = SENTENCE_END.exec(text)?.index ?? text.length
  return shortened(text.slice(0, end + 1), LONGEST_DESCRIPTION).toWellFormed()
}

export function aboutReadme(text: string): string | undefined {
  const lines = linesOf(
    maskTokens(text.slice(0, CHARACTERS_READ)).replace(
      /^---\n[^]*?\n---\n|^```[^]*?^```|<!--[^]*?-->|<(?:img|source|a)\s[^<>]*>/gm,
      '',
    ),
  )
  const passages = introductionOf(lines).map(({ start, end }) => lines.slice(start - 1, end).join('\n'))
  return firstSentence(passages.join('\n\n').replace(/^#+ .*/gm, ''))
}

export function aboutModule(path: string, text: string): string | undefined {
  const comment = LEADING_COMMENTS.find(([file]) => file.test(path))?.[1].exec(text.slice(0, CHARACTERS_READ))?.[1]
  const sentence = comment && firstSentence(comment.replace(/^\s?(?:\/\/!?|\*) ?/gm, ''))
  return sentence?.replace(/^Package \w+ (?:is )?(\w)/, (_, letter: string) => letter.toUpperCase()) || undefined
}

function firstSentence(text: string): string | undefined {
  return text
    .split(/\n\s*\n/)
    .filter((paragraph) => !NOT_PROSE.test(paragraph))
    .map(sentenceOf)
    .find((sentence) => /\p{L}\S* \S+ \S|\p{Lo}{8}/u.test(sentence) && !sentence.endsWith(':'))
}
