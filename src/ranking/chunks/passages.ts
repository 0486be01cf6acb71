import { chunksOf } from '../../code/files/chunks.js'
import type { SourceFile } from '../../code/files/source-file.js'
import { LineKind } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'

/** A cut may move this many lines to fall between two statements. */
const REACH = 5
const FEWEST_LINES = 4

const GOES_ON = /^\s*(?:[)\]}.,:?|&+]|(?:else|elif|elsif|except|catch|finally|end|rescue|when)\b)/
const OPENS = /[{([:,\\]\s*$|=>\s*$|\b(?:do|then)\s*$/

/**
 * Cuts a file into the chunks that windows are made of. The lines of `asides` take no room, so a long comment falls into
 * one chunk with the code that it is about, and its words count for that code.
 */
export function passagesOf(file: SourceFile, asides: readonly LineRange[], mostLines?: number): LineRange[] {
  const { definitions, lineKinds } = file.outline
  const isAside = new Uint8Array(lineKinds.length + 1)
  for (const { start, end } of asides) isAside.fill(1, start, end + 1)
  const kept: number[] = []
  /** How many of the lines up to each are kept. */
  const counts = new Int32Array(lineKinds.length + 1)
  for (let line = 1; line <= lineKinds.length; line++) counts[line] = isAside[line] ? kept.length : kept.push(line)
  const shortened = {
    lineKinds: asides.length === 0 ? lineKinds : lineKinds.filter((_, row) => !isAside[row + 1]),
    definitions: definitions
      .map((definition) => ({ ...definition, start: counts[definition.start - 1]! + 1, end: counts[definition.end]! }))
      .filter(({ start, end }) => start <= end),
  }
  const edges = new Set(shortened.definitions.flatMap(({ start, end }) => [start, end + 1]))
  const ends: number[] = []
  const chunks = chunksOf(shortened, mostLines)
  for (const [at, { end }] of chunks.slice(0, -1).entries()) {
    let last = end
    while (shortened.lineKinds[last - 1] === LineKind.blank) last--
    const [from, to] = [(ends.at(-1) ?? 0) + FEWEST_LINES, chunks[at + 1]!.end - FEWEST_LINES]
    const isFixed = edges.has(end + 1) || edges.has(last + 1)
    ends.push(isFixed ? end : cleanestEnd(file, kept, end, Math.max(from, end - REACH), Math.min(to, end + REACH)))
  }
  const lastLines = [...ends.map((end) => kept[end - 1]!), ...(kept.length > 0 ? [lineKinds.length] : [])]
  return lastLines.map((end, at) => ({ start: (lastLines[at - 1] ?? 0) + 1, end }))
}

/** Among `kept` lines, the end that leaves no block just opened or about to close, and no comment without its code. */
function cleanestEnd(file: SourceFile, kept: readonly number[], usual: number, from: number, to: number): number {
  const { lines, outline } = file
  let best = { end: usual, cost: Infinity }
  for (let end = from; end <= to; end++) {
    const [before, after] = [kept[end - 1]! - 1, kept[end]! - 1]
    if (outline.lineKinds[after] === LineKind.blank) continue
    const isTorn =
      outline.lineKinds[before] === LineKind.comment ||
      OPENS.test(lines[before]!.slice(-20)) ||
      GOES_ON.test(lines[after]!.slice(0, 100))
    const indent = lines[after]!.slice(0, 100).replaceAll('\t', '    ').search(/\S/)
    const cost = Number(isTorn) * 20 + indent + Math.abs(end - usual) / 2 - Number(lines[before] === '') * 2
    if (cost < best.cost) best = { end, cost }
  }
  return best.end
}
