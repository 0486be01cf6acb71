/** A place that the task names. The path is as written, from any machine, so it is matched by its end. */
export interface Place {
  path: string
  line: number | undefined
}

export interface Frame extends Place {
  function: string | undefined
}

export interface References {
  places: Place[]
  /** Dotted or `::` names, split. */
  modules: string[][]
  /** Innermost first. */
  frames: Frame[]
  /** Abbreviated commit ids. */
  shas: string[]
  /** Issue and pull request numbers. */
  numbers: string[]
}

const MOST_OF_A_KIND = 200
const TOKEN = /[^\s"'`<>,;|=*]+/g
const PLACE = /^[([]{0,3}(.{1,300}?\.[A-Za-z]\w{0,9})(?:(?::|#L|\()(\d{1,6})|(?![\w/.-]*[\w/]))/
const MODULE = /(?<![\w.:\\])[A-Za-z_]\w{0,80}(?:(?:\.|::|\\)[A-Za-z_]\w{0,80}){1,12}/g

const PYTHON_FRAME = /File "([^"]{1,300})", line (\d+)(?:, in (\S+))?/
const NOTEBOOK_FRAME = /^(?:File )?(\S{1,300}\.py)(?::(\d+):?,?)? in (?:\w+\.)?(\w+)/
const JVM_FRAME = /^at (?:[\w.]+\/)?([\w.]{1,300})\.[\w$]+\.([\w$<>]+)\((\w+\.\w+):(\d+)\)/
const SCRIPT_FRAME = /^at (?:(?:async |new )?(\S{1,200}) (?:\[as \w+\] )?\()?([^\s()]{1,300}?):(\d+)(?::\d+)?\)?$/
const BARE_FRAME =
  /^(?:from |#\d+ )?([^\s:()]{1,300}\.\w{1,4})[:(](\d+)(?:\):|:in [`'](?:[\w ]+ in )?(?:[\w:]+[#.])?(\w+)| \+0x|$)/

export function referencesOf(text: string): References {
  const frames: Frame[] = []
  const places: Place[] = []
  const prose: string[] = []
  for (const line of text.split('\n')) {
    const found = frameOf(line.trim())
    if (found?.innermostLast) frames.unshift(found.frame)
    else if (found) frames.push(found.frame)
    else prose.push(line)
  }
  const rest = prose.join('\n')
  for (const token of rest.replaceAll('](', ' ').match(TOKEN) ?? []) {
    const [, path, line] = (token.includes('.') && PLACE.exec(token.slice(0, 400))) || []
    if (path) places.push({ path: slashed(path), line: line ? Number(line) : undefined })
  }
  const distinct = (found: string[] | null): string[] => [...new Set(found)].slice(0, MOST_OF_A_KIND)
  return {
    places: places.slice(0, MOST_OF_A_KIND),
    modules: distinct(rest.match(MODULE)).map((name) => name.split(/\.|::|\\/)),
    frames: frames.slice(0, MOST_OF_A_KIND),
    shas: distinct(rest.match(/(?<!blob\/|tree\/)\b(?=[a-f]{0,39}\d)[0-9a-f]{7,40}\b/g)),
    numbers: distinct(rest.match(/(?<=#|\/(?:pull|issues|ticket)\/)\d{3,6}\b/g)),
  }
}

function frameOf(line: string): { frame: Frame; innermostLast: boolean } | undefined {
  if (line.length > 600) return undefined
  const frame = (path = '', number?: string, name?: string): Frame => ({
    path: slashed(path),
    line: number ? Number(number) : undefined,
    function: name?.slice(name.lastIndexOf('.') + 1),
  })
  let match = PYTHON_FRAME.exec(line) ?? NOTEBOOK_FRAME.exec(line)
  if (match) return { frame: frame(match[1], match[2], match[3]), innermostLast: true }
  match = JVM_FRAME.exec(line)
  if (match)
    return { frame: frame(`${match[1]!.replaceAll('.', '/')}/${match[3]!}`, match[4], match[2]), innermostLast: false }
  match = SCRIPT_FRAME.exec(line)
  if (match) return { frame: frame(match[2], match[3], match[1]), innermostLast: false }
  match = BARE_FRAME.exec(line)
  return match ? { frame: frame(match[1], match[2], match[3]), innermostLast: false } : undefined
}

function slashed(path: string): string {
  return path.replace(/\\+/g, '/')
}
