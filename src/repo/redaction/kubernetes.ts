import type { MaskingRule } from './rule.js'
import { isStandIn } from './secret-values.js'
import { leadOf, lineEndOf, matchAt, type TextSpan } from './spans.js'
import { columnOf, scalarsBelow } from './yaml-values.js'

/** The manifest of a secret in YAML, JSON or code; its resource in Terraform; and its generator in Kustomize. */
const SECRET = /kind\\?["']?[ \t]{0,4}[:=][ \t]{0,4}\\?["']?Secret\b|(?<=resource ")kubernetes_secret|secretGenerator:/y

const DATA = /(?<![\w-])(?:data|string_?[dD]ata|binary_data|literals)\\?["']?[ \t]{0,20}[:=][ \t]{0,4}/g
const IN_BRACES = /\{(?!\{)(?:[^{}]|\$\{[^{}]{0,200}\}|\{\{[^{}]{0,200}\}\})*/y
const MEMBER_VALUE = /[:=]\s{0,20}(?:\\"([^"]*)\\"|"((?:[^"\\]|\\.)*)"|'([^']*)'|([\w+/-]+={0,2})(?=\s{0,20}(?:,|$)))/dg

/** Every value of a Kubernetes secret is one, whatever its key is called. */
export const KUBERNETES_SECRETS: MaskingRule = {
  cues: ['kind', 'kubernetes_secret', 'secretgenerator'],
  read({ text, spans }, at, cue) {
    if (!matchAt(SECRET, text, at)) return undefined
    const object = cue === 'kind' ? objectAround(text, at) : topLevelBlock(text, at)
    const part = text.slice(object.start, object.end)
    let read = 0
    for (const { 0: key, index } of part.matchAll(DATA)) {
      const values = index < read ? [] : valuesAt(part, index + key.length, columnOf(leadOf(part, index)))
      for (const { start, end } of values) {
        const value = part.slice(start, (read = end))
        const name = key.startsWith('literals') ? value.indexOf('=') + 1 : 0
        if (value.includes('\n') || !isStandIn(value.slice(name)))
          spans.push({ start: object.start + start + name, end: object.start + end })
      }
    }
    return object.end
  },
}

function valuesAt(text: string, from: number, column: number): TextSpan[] {
  const braces = matchAt(IN_BRACES, text, from)?.[0]
  if (braces === undefined) return scalarsBelow(text, from, column) ?? []
  return Array.from(braces.matchAll(MEMBER_VALUE), ({ indices }) => {
    const [start, end] = indices!.slice(1).find(Boolean)!
    return { start: from + start, end: from + end }
  })
}

/** The lines of the object whose `kind` stands at `at`: its data may come before or after. */
function objectAround(text: string, at: number): TextSpan {
  const lineAt = (start: number): string => text.slice(start, lineEndOf(text, start))
  let start = text.lastIndexOf('\n', at) + 1
  let end = lineEndOf(text, at)
  if (text.slice(start, at).includes('{')) return { start, end }
  const column = columnOf(lineAt(start))
  const opensEntry = (line: string): boolean => line.trimStart().startsWith('- ') && columnOf(line) === column
  const isInside = (line: string): boolean =>
    !/^\s*(?:---|```)/.test(line) && (/^\s*(?:#|\{\{|$)/.test(line) || line.search(/\S/) >= column)
  while (start > 0 && !opensEntry(lineAt(start))) {
    const previous = start < 2 ? 0 : text.lastIndexOf('\n', start - 2) + 1
    if (!isInside(lineAt(previous)) && !opensEntry(lineAt(previous))) break
    start = previous
  }
  while (end < text.length && isInside(lineAt(end + 1))) end = lineEndOf(text, end + 1)
  return { start, end }
}

function topLevelBlock(text: string, start: number): TextSpan {
  const next = /\n[^\s#-]/g
  next.lastIndex = start
  return { start, end: next.exec(text)?.index ?? text.length }
}
