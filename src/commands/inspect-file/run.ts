import { SourceFile } from '../../code/files/source-file.js'
import { reportsOn, type FileData } from '../../features/inspect/file-report.js'
import { confidenceIn, loadMap } from '../../features/map/check/load.js'
import { writeFileRef } from '../../features/read/ref.js'
import { moduleSystemOf } from '../../languages/lookup.js'
import type { Discovery } from '../../output/receipt.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import { linesOrExplain } from '../../repo/files/user-path.js'
import type { Call } from '../shared/command.js'
import { withinUsualSize } from '../shared/fitting.js'
import { inspectCommand, mapFooter } from '../shared/map-view.js'
import { counted, listLine, oneLine, section, type Style } from '../shared/style.js'
import type { InspectFileInput } from './command.js'

type Result = Discovery<FileData>

const USUAL_LIMIT = 20

export async function run(call: Call<Result>, input: InspectFileInput): Promise<Result> {
  const path = call.repository.pathOf(input.path)
  const [loadedMap, indexed] = [await loadMap(call.tree), await call.tree.indexed()]
  const file = new SourceFile(path, linesOrExplain(indexed.snapshot, path))
  await file.parse()
  const reportOf = await reportsOn(file, loadedMap, indexed)
  const isResolved = moduleSystemOf(file.typedPath) !== undefined
  const resultOf = (limit: number): Result => {
    const data = reportOf(limit)
    const unresolved =
      !isResolved && data.kind === 'source'
        ? ['Imports are not resolved in this language, so its importers are unknown.']
        : []
    return {
      status: 'ok',
      data,
      source: sourceOf(indexed.snapshot),
      confidence: data.domain === null ? 'high' : confidenceIn(loadedMap.state),
      evidence: [
        'map',
        'index',
        ...(data.markers.length > 0 ? (['markers'] as const) : []),
        ...(isResolved ? (['imports'] as const) : []),
      ],
      truncated: data.omitted > 0,
      next: [
        call.spell('read', writeFileRef({ path })),
        ...(data.domain === null ? [] : [inspectCommand(call, data.domain)]),
      ],
      warnings: [...loadedMap.warnings, ...unresolved, ...indexed.warnings],
    }
  }
  return withinUsualSize(resultOf, call.render, { given: input.limit, usual: USUAL_LIMIT })
}

export function view({ data, next }: Discovery<FileData>, style: Style): string {
  const { path, kind, lines, domain, workspace, landmark, outline, imports, importers, tests } = data
  const { dim, green } = style.colors
  const place = [
    ...listLine('domain', domain === null ? [] : [domain], style),
    ...listLine('workspace', workspace === null ? [] : [workspace], style),
  ]
  return [
    `${style.place(path)}  ${dim(`${kind}, ${counted(lines, 'line')}`)}`,
    ...(place.length > 0 ? [place.join('; ')] : []),
    ...listLine(
      'landmark',
      landmark ? [[landmark.role, landmark.description].filter(Boolean).join(': ') || 'yes'] : [],
      style,
    ),
    ...listLine('step of', data.flows, style),
    ...listLine(
      'markers',
      data.markers.map((marker) => `${marker.kind} ${marker.name} (line ${marker.line})`),
      style,
    ),
    ...section(
      'outline',
      outline.map(
        ({ symbol, start, end }) => `${green(start === end ? String(start) : `${start}-${end}`)} ${oneLine(symbol)}`,
      ),
      style,
    ),
    ...section(
      'imports',
      imports.flatMap((entry) => (entry.path === undefined ? [] : [style.place(entry.path)])),
      style,
    ),
    ...listLine(
      'other imports',
      imports.flatMap((entry) => (entry.path === undefined ? [entry.specifier] : [])),
      style,
    ),
    ...section(
      'imported by',
      importers.map((user) => style.place(user.path, user.line)),
      style,
    ),
    ...section(
      'tests',
      tests.map((test) => `${style.place(test.path)}  ${dim(`[${test.reason}]`)}`),
      style,
    ),
    mapFooter(data, style),
    ...style.next(next),
  ].join('\n')
}
