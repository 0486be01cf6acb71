const SCRIPT_TAG = /^\s*<script(?:[\s>]|$)/

/** The lines between `<script>` and `</script>`, with every other line emptied. */
export function scriptLinesOf(lines: readonly string[]): string[] {
  let state: 'markup' | 'tag' | 'script' = 'markup'
  return lines.map((line) => {
    if (state === 'markup' && SCRIPT_TAG.test(line)) state = 'tag'
    if (line.includes('</script>')) state = 'markup'
    if (state === 'script') return line
    if (state === 'tag' && line.trimEnd().endsWith('>')) state = 'script'
    return ''
  })
}
