import { LANGUAGES } from '../../languages/lookup.js'
import type { WrittenFrame } from '../../languages/shared/language.js'

/** A place that the task names. The path is as written, from any machine, so it is matched by its end. */
export interface NamedLocation {
  path: string
  line: number | undefined
}

export interface Frame extends NamedLocation {
  function: string | undefined
}

export interface References {
  places: NamedLocation[]
  /** Dotted or `::` names, split. */
  modules: string[][]
  /** The frames of stack traces, innermost first. */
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

const BARE_FRAME =
  /^(?:from |#\d+ )?([^\s:()]{1,300}\.\w{1,4})[:(](\d+)(?:\):|:in [`'](?:[\w ]+ in )?(?:[\w:]+[#.])?(\w+)| \+0x|$)/

export function referencesOf(text: string): References {
  const frames: Frame[] = []
  const places: NamedLocation[] = []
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
  const written =
    LANGUAGES.reduce<WrittenFrame | undefined>((found, language) => found ?? language.frameOf?.(line), undefined) ??
    bareFrameOf(line)
  if (!written) return undefined
  const { path = '', line: number, function: name, isInnermostLast = false } = written
  return {
    frame: {
      path: slashed(path),
      line: number ? Number(number) : undefined,
      function: name?.slice(name.lastIndexOf('.') + 1),
    },
    innermostLast: isInnermostLast,
  }
}

/** A path and a line, as many languages and their tools print them. */
function bareFrameOf(line: string): WrittenFrame | undefined {
  const match = BARE_FRAME.exec(line)
  return match ? { path: match[1], line: match[2], function: match[3] } : undefined
}

function slashed(path: string): string {
  return path.replace(/\\+/g, '/')
}
