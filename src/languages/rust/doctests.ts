/** What may follow a fence for rustdoc to take the block for Rust. */
const AS_RUST = /^(?:rust|ignore\S*|should_panic|no_run|compile_fail|test_harness|standalone_crate|edition\d+|E\d+|)$/

/** Whether a file's docs have a fenced example that rustdoc runs. */
export function hasFencedExample(text: string): boolean {
  let open = ''
  for (const [, fence, info] of text.matchAll(/^[ \t]*\/\/[/!][ \t]*(```+|~~~+)(.*)/gm)) {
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

/** Whether its docs may have an example in another form: indented, in a block comment, or in a file that they include. */
export function mayHaveOtherExample(text: string): boolean {
  return /\bdoc ?= ?(?:include_str!|r?#*"[^"]{0,2000}```)|\/\*[*!][^/]{0,4000}```|\/\/[/!]\r?\n[ \t]*\/\/[/!] {5}\S/.test(
    text,
  )
}
