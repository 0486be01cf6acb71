import { affectedParts } from '../../features/impact/affected.js'
import { examineChange } from '../../features/impact/analysis.js'
import type { ImpactData, ImpactFile } from '../../features/impact/data.js'
import { affectedFiles, companionsOf, impactDiagram } from '../../features/impact/impact.js'
import { partNameOf } from '../../features/impact/parts.js'
import { reachOfImpact } from '../../features/impact/symbol-reach.js'
import { confidenceIn } from '../../features/map/check/load.js'
import { Lists } from '../../output/lists.js'
import type { Discovery } from '../../output/receipt.js'
import { omittedLine, passedOverLine, sameChange } from '../shared/change-view.js'
import type { Call, Viewing } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { closingBlocks, codeSpan, markdownList } from '../shared/markdown.js'
import { counted, listLine, oneLine, section, type Style } from '../shared/style.js'
import type { ImpactInput } from './command.js'

type Result = Discovery<ImpactData>

const USUAL_LIMIT = 25
const OTHERS_PER_FILE = 4
const MOST_COMPANIONS = 10

export async function run(call: Call<Result>, input: ImpactInput): Promise<Result> {
  const { loadedMap, change, context, analysis: byFiles, common } = await examineChange(call.tree, input)
  const { reach, unfollowed } = await reachOfImpact(context, change, byFiles, input.depth)
  const analysis = { ...byFiles, reach }
  if (unfollowed > 0)
    common.warnings.push(
      `The users of ${counted(unfollowed, 'more symbol')} were not followed. Name the file to see all that imports it.`,
    )
  const affected = affectedParts(context, analysis)
  const files = affectedFiles(context, analysis, input.depth)
  const companions = companionsOf(context, analysis)
  const unseen = analysis.unseen.filter(({ isCode }) => !isCode).map(({ path, reason }) => ({ path, reason }))
  const isEmpty = analysis.counted.length === 0
  const same = isEmpty ? undefined : sameChange(input)
  const resultOf = (limit: number): Result => {
    const lists = new Lists(OTHERS_PER_FILE * limit)
    const data: ImpactData = {
      changed: lists.bounded(change.files.map(({ path }) => path)),
      deleted: lists.bounded(change.files.filter(({ deleted }) => deleted).map(({ path }) => path)),
      renamed: lists.bounded(change.renamed),
      affected: lists
        .bounded([...affected.values()])
        .map(({ workspace, domain, reason }) => ({ workspace, domain, reason })),
      files: lists.bounded(files, input.summary ? 0 : limit),
      companions: lists.bounded(companions, input.summary ? 0 : (input.limit ?? Math.min(limit, MOST_COMPANIONS))),
      unseen: lists.bounded(unseen),
      passedOver: lists.bounded(analysis.passedOver),
      omitted: lists.omitted,
    }
    if (input.format !== 'text') data.mermaid = impactDiagram(data, affected, context.parts)
    if (input.format === 'markdown') data.markdown = markdownOf(data, isEmpty, common.warnings)
    const cut =
      input.format === 'mermaid' && data.omitted > 0 && !input.summary
        ? [`${data.omitted} more not drawn. Raise --limit.`]
        : []
    return {
      status: isEmpty ? 'empty' : 'ok',
      data,
      ...common,
      confidence: unseen.length > 0 ? 'medium' : confidenceIn(loadedMap.state),
      truncated: data.omitted + unfollowed > 0,
      next: same ? [call.spell('test', 'affected', ...same)] : [],
      warnings: [...common.warnings, ...cut],
    }
  }
  return withinUsualSize(resultOf, call.render, { given: input.limit, usual: USUAL_LIMIT })
}

export function view(
  { status, data, next }: Discovery<ImpactData>,
  style: Style,
  { input }: Viewing<ImpactInput>,
): string {
  if (data.mermaid !== undefined) return data.markdown ?? data.mermaid
  const { dim, bold } = style.colors
  const hidden = new Set([...data.passedOver.map(({ path }) => path), ...data.renamed.map(({ from }) => from)])
  const changed = data.changed
    .filter((path) => !hidden.has(path))
    .map((path) => {
      const from = data.renamed.find(({ to }) => to === path)?.from
      return from === undefined ? (data.deleted.includes(path) ? `${path} (deleted)` : path) : `${path} (was ${from})`
    })
  // Where all are domains of one workspace, its name would start every line and say nothing.
  const isOneWorkspace = data.affected.length > 1 && new Set(data.affected.map(partNameOf)).size === 1
  const affected = data.affected.map((part) => {
    const domain = part.domain === null || part.domain === partNameOf(part) ? '' : ` in ${part.domain}`
    const name = isOneWorkspace ? (part.domain ?? partNameOf(part)) : partNameOf(part) + domain
    return `${bold(oneLine(name))}  ${dim(oneLine(part.reason))}`
  })
  return [
    ...(status === 'empty' ? [data.changed.length === 0 ? 'Nothing changed.' : 'Nothing is affected.'] : []),
    ...listLine('changed', changed, style),
    ...section('affected', affected, style),
    ...section(
      'files',
      data.files.map((file) => `${style.place(file.path)}  ${dim(oneLine(wayTo(file)))}`),
      style,
    ),
    ...listLine('usually changed too', data.companions, style),
    ...section(
      'may affect more',
      data.unseen.map(({ reason }) => oneLine(reason)),
      style,
    ),
    ...passedOverLine(data, style),
    ...(input.summary ? [] : omittedLine(data.omitted, style)),
    ...style.next(next),
  ].join('\n')
}

function markdownOf(data: ImpactData, isEmpty: boolean, warnings: readonly string[]): string {
  const passed = new Set(data.passedOver.map(({ path }) => path))
  const withReason = (name: string, reason: string): string => `${codeSpan(name)}: ${codeSpan(reason)}`
  return [
    '## Impact',
    ...(isEmpty ? [data.changed.length === 0 ? 'Nothing changed.' : 'Nothing is affected.'] : []),
    ...markdownList(
      'Changed',
      data.changed
        .filter((path) => !passed.has(path))
        .map((path) => codeSpan(path) + (data.deleted.includes(path) ? ' (deleted)' : '')),
    ),
    ...markdownList(
      'Affected',
      data.affected.map((part) =>
        withReason([...new Set([partNameOf(part), part.domain ?? []].flat())].join(' in '), part.reason),
      ),
    ),
    ...markdownList(
      'Files',
      data.files.map((file) => withReason(file.path, wayTo(file))),
    ),
    ...markdownList('Usually changed too', data.companions.map(codeSpan)),
    ...markdownList(
      'May affect more',
      data.unseen.map(({ reason }) => codeSpan(reason)),
    ),
    ...closingBlocks(data, isEmpty ? undefined : data.mermaid, warnings),
  ].join('\n\n')
}

function wayTo({ depth, via, uses, unsure }: ImpactFile): string {
  return uses ? `uses ${uses.join(', ')}` : `${unsure ? 'maybe, ' : ''}depth ${depth}, via ${via}`
}
