import { typescript } from './javascript.js'
import { plainLineKinds } from './scanner/prose.js'
import { LineKind, type Language, type Outline } from './types.js'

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

function outlineComponent(lines: readonly string[]): Outline {
  const { definitions, lineKinds } = typescript.outline(scriptLinesOf(lines))
  const markupKinds = plainLineKinds(lines)
  return { definitions, lineKinds: lineKinds.map((kind, row) => (kind === LineKind.blank ? markupKinds[row]! : kind)) }
}

export const vue: Language = { id: 'vue', extensions: ['vue'], outline: outlineComponent }

export const svelte: Language = { id: 'svelte', extensions: ['svelte'], outline: outlineComponent }
