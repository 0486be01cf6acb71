import type { FileData } from '../../explore/file-report.js'
import type { Discovery } from '../../receipt/receipt.js'
import { mapFooter } from '../map-view.js'
import { counted, listLine, oneLine, section, type Style } from '../style.js'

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
