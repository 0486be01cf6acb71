import type { TestsData } from '../../features/impact/data.js'
import { SHORT_SHA } from '../../repo/git/commits.js'
import { groupedBy } from '../../util/collections.js'
import { closingBlocks, codeSpan, markdownList } from '../shared/markdown.js'
import { counted, fenced } from '../shared/style.js'
import { endOf, headOf } from './view.js'

export function markdownOf(data: TestsData, diagram: string | undefined, warnings: readonly string[]): string {
  const { tests, widened, commands, recording } = data
  const lineOf = ({ path, outcome }: TestsData['tests'][number]): string =>
    `  - ${codeSpan(path)}${outcome ? ` (${outcome.replace('_', ' ')})` : ''}`
  return [
    '## Affected tests',
    [headOf(data), ...endOf(data)].join('; '),
    ...[...groupedBy(tests, ({ reason }) => reason)].map(([reason, some]) =>
      [`- ${codeSpan(reason)}`, ...some.map(lineOf)].join('\n'),
    ),
    ...markdownList(
      'Widened',
      widened.map(({ reason, to }) => `to ${to === null ? 'everything' : codeSpan(to)}: ${codeSpan(reason)}`),
    ),
    ...(recording ? [`With the recording of ${recording.commit.slice(0, SHORT_SHA)}.`] : []),
    ...markdownList(
      'Left to the source',
      recording?.unvouched.map(({ path, reason }) => codeSpan(`${path}: ${reason}`)) ?? [],
    ),
    ...(commands.length > 0 ? [`**${counted(commands.length, 'command')}**`, fenced(commands.join('\n'), 'sh')] : []),
    ...closingBlocks(data, diagram, warnings),
  ].join('\n\n')
}
