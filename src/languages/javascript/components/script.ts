export const COMPONENT = /\.(?:vue|svelte|astro|riot)$/i

/** Astro's script stands between two fences at the top. A tag's attributes may hold a `>`, as Vue's `generic` does. */
const SCRIPT =
  /^(\s{0,100}---[ \t]*\n)([^]*?)^---|(^[ \t]*<script(?=[\s>])(?:[^>"']|"[^"]{0,500}"|'[^']{0,500}'){0,500}(?<!\/)>)([^]*?)(?:<\/script\s*>|$(?![^]))/gm

/** The lines of a component's scripts, with all else emptied. What stays keeps its column. */
export function scriptLinesOf(lines: readonly string[]): string[] {
  const text = lines.join('\n')
  const blank = (markup: string): string => markup.replace(/[^\n]/g, ' ')
  let [code, done] = ['', 0]
  SCRIPT.lastIndex = 0
  for (let match; (match = SCRIPT.exec(text));) {
    const [, fence, frontMatter, tag = fence!, script = frontMatter!] = match
    // A rule of dashes further down is markup.
    if (fence && match.index > 0) {
      SCRIPT.lastIndex = match.index + fence.length
      continue
    }
    const isData = /\btype=["'][\w/+]*(?:json|template|html)/.test(tag)
    const start = match.index + tag.length
    code += blank(text.slice(done, start)) + (isData ? blank(script) : script)
    done = start + script.length
  }
  return (code + blank(text.slice(done))).split('\n', lines.length).map((line) => line.trimEnd())
}
