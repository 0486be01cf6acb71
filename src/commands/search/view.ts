import type { Discovery } from '../../receipt/receipt.js'
import type { Hit } from '../../search/hit.js'
import type { MatchingFile, SearchData } from '../../search/select.js'
import { counted, oneLine, type Style } from '../style.js'
import { unsearchedRemarks } from '../unsearched-view.js'

export function view({ data, next }: Discovery<SearchData>, style: Style): string {
  const { total, omitted, files, omittedFiles } = data
  if (total === 0)
    return [`${['No line matches', ...unsearchedRemarks(data)].join('; ')}.`, ...style.next(next)].join('\n')
  const all = `${counted(total, 'hit')} in ${counted(files.length + omittedFiles, 'file')}`
  const footer =
    omitted > 0 ? `${all}; ${counted(omitted, 'hit')} not shown (narrow with --in, or raise --limit and --budget)` : all
  return [...files.flatMap((file) => fileLines(file, style)), style.colors.dim(footer), ...style.next(next)].join('\n')
}

function fileLines({ path, count, hits }: MatchingFile, style: Style): string[] {
  const [first] = hits
  if (!first) return [`${style.place(path)} ${style.colors.dim(`(${counted(count, 'hit')})`)}`]
  const more = count > hits.length ? style.colors.dim(` (${hits.length} of ${count})`) : ''
  return [style.place(path, first.line) + more, ...hits.map((hit) => hitLine(hit, style))]
}

function hitLine({ line, kind, symbol, text }: Hit, { colors }: Style): string {
  const owner = symbol === undefined ? '' : ` ${kind === 'definition' ? 'of' : 'in'} ${oneLine(symbol)}`
  return `  ${colors.green(String(line))} ${(kind === 'definition' ? colors.bold : colors.dim)(`${kind}${owner}:`)} ${oneLine(text)}`
}
