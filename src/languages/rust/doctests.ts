/** What may follow a fence for rustdoc to take the block for Rust. */
const AS_RUST = /^(?:rust|ignore\S*|should_panic|no_run|compile_fail|test_harness|standalone_crate|edition\d+|E\d+|)$/

const FENCE_IN_DOCS = /^[ \t]*\/\/[/!][ \t]*(```+|~~~+)(.*)/gm
const INDENTED = /\/\/[/!]\r?\n[ \t]*\/\/[/!] {5}\S/
const FENCE = /^[ \t*]*(```+|~~~+)(.*)/gm

/** Whether a file's doc comments have a fenced example that rustdoc runs. */
export function hasFencedExample(text: string): boolean {
  return isAnyRust(text.matchAll(FENCE_IN_DOCS))
}

/** Whether its docs may have an example in another form: indented, in a block comment, or in a file that they include. */
export function mayHaveOtherExample(text: string): boolean {
  return /\bdoc ?= ?include_str!/.test(text) || hasUnusualExample(text)
}

/** Whether it has an example in any form. `textOf` reads a file that it includes. */
export function hasExample(text: string, textOf: (written: string) => string | undefined): boolean {
  const included = [...text.matchAll(/\bdoc ?= ?include_str!\(\s*(?:"([^"]+)")?/g)].map(
    ([, written]) => written && textOf(written),
  )
  return (
    hasFencedExample(text) ||
    hasUnusualExample(text) ||
    included.some(
      (each) =>
        each === undefined || isAnyRust(each.matchAll(FENCE)) || /\n\n {4}\S/.test(each.replace(/^```[^]*?^```/gm, '')),
    )
  )
}

function hasUnusualExample(text: string): boolean {
  const hasBlock = /\/\*[*!]/.test(text) && isAnyRust(text.matchAll(FENCE))
  const isIndented = INDENTED.test(text) && INDENTED.test(text.replace(/```[^]*?```/g, ''))
  return hasBlock || isIndented || /\bdoc ?= ?r?#*"[^"]{0,2000}```/.test(text)
}

function isAnyRust(fences: Iterable<RegExpMatchArray>): boolean {
  let open = ''
  for (const [, fence, info] of fences) {
    if (open !== '') open = fence!.startsWith(open) && info!.trim() === '' ? '' : open
    else if (
      info!
        .trim()
        .split(/[\s,]+/)
        .every((word) => AS_RUST.test(word))
    )
      return true
    else open = fence!
  }
  return false
}
