import { rowAfterFrontMatter } from '../../languages/markdown.js'
import { commaSeparated } from '../globs.js'

export interface Condition {
  globs: string[]
  /** In words. Absent for a rule that always applies. */
  when?: string
}

const EVERY_FILE = /^\*\*?(?:\/\*)?$/

/** From a rule file's front matter. Cursor writes `globs: *.ts`, so no YAML parser can read it. */
export function conditionOf(path: string, lines: readonly string[]): Condition {
  const frontMatter = lines.slice(0, rowAfterFrontMatter(lines)).join('\n')
  const valueOf = (key: string): string =>
    new RegExp(`^(?:${key}):(.*(?:\\n(?:[ \\t\\]]|- ).*)*)`, 'm').exec(frontMatter)?.[1]?.trim() ?? ''
  const globs = itemsOf(valueOf('globs|paths|applyTo'))
  if (/^true\b/i.test(valueOf('alwaysApply')) || globs.some((glob) => EVERY_FILE.test(glob))) return { globs: [] }
  if (globs.length > 0) return { globs, when: globs.join(', ') }
  const isOnRequest = frontMatter !== '' && (path.includes('.cursor/') || path.endsWith('.instructions.md'))
  const description = valueOf('description').replace(/^["'>|-]+|["']$/g, '')
  return isOnRequest ? { globs, when: description.replace(/\s+/g, ' ').trim() } : { globs }
}

/** Of a list in brackets, with dashes, or with commas alone. */
function itemsOf(value: string): string[] {
  const uncommented = value.replace(/(?:^|[ \t])#.*/gm, '').trim()
  return commaSeparated(
    uncommented
      .replace(/^\[([^]*)\]$/, '$1')
      .replace(/^[ \t]*- |["']/gm, '')
      .split('\n'),
  )
}
