import type { ChangeData } from '../../features/impact/data.js'
import { PASSED_OVER_IN_WORDS } from './change-view.js'
import { fenced, oneLine } from './style.js'

/** Text from the repository, as a span of code. Nothing in it is read as Markdown, HTML or a mention. */
export function codeSpan(text: string): string {
  const line = oneLine(text)
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`
}

/** A list under its heading; nothing when there are no items. */
export function markdownList(heading: string, items: readonly string[]): string[] {
  return items.length > 0 ? [`**${heading}**\n\n${items.map((item) => `- ${item}`).join('\n')}`] : []
}

export function closingBlocks(
  { passedOver, omitted }: ChangeData,
  diagram: string | undefined,
  warnings: readonly string[],
): string[] {
  return [
    ...markdownList(
      'Passed over',
      passedOver.map(({ path, reason }) => `${codeSpan(path)}: ${PASSED_OVER_IN_WORDS[reason]}`),
    ),
    ...markdownList('Warnings', warnings.map(codeSpan)),
    ...(diagram === undefined ? [] : [fenced(diagram, 'mermaid')]),
    ...(omitted > 0 ? [`${omitted} more not shown.`] : []),
  ]
}
