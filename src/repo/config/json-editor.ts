import { createScanner, findNodeAtLocation, parseTree, type Node } from 'jsonc-parser'
import type { JsonPath } from './json-document.js'
import { formatJson, onOneLine, styleOf, type JsonStyle } from './json-format.js'

/**
 * Changes single values of a JSON text, and no other byte. jsonc-parser's own `modify` reformats the lines around a
 * change, and drops the comments beside what it removes.
 */
export class JsonEditor {
  private body: string
  private readonly mark: string
  private readonly style: JsonStyle

  constructor(text: string) {
    this.mark = text.startsWith('\ufeff') ? '\ufeff' : ''
    this.body = text.slice(this.mark.length)
    this.style = styleOf(text)
  }

  get text(): string {
    return this.mark + this.body
  }

  has(at: JsonPath): boolean {
    return this.nodeAt(at) !== undefined
  }

  /** A list or an object with nothing between its brackets. */
  isBare(at: JsonPath): boolean {
    const node = this.nodeAt(at)!
    return node.children !== undefined && this.body.slice(node.offset + 1, endOf(node) - 1).trim() === ''
  }

  /** Replaces a value, or adds it with the objects around it. */
  set(at: JsonPath, value: unknown): void {
    const node = this.nodeAt(at)
    if (node) this.splice(node.offset, endOf(node), onOneLine(value))
    else if (this.has(at.slice(0, -1))) this.addKey(at, value)
    else this.set(at.slice(0, -1), { [at.at(-1)!]: value })
  }

  /** Adds to the end of a list, which is made if it is not there. */
  append(at: JsonPath, value: unknown): void {
    const list = this.nodeAt(at)
    if (list) this.addTo(list, '', value)
    else this.addKey(at, [value])
  }

  addKey(at: JsonPath, value: unknown): void {
    this.addTo(this.nodeAt(at.slice(0, -1))!, `${JSON.stringify(at.at(-1))}: `, value)
  }

  /** Removes an item of a list, or a key with its value. */
  remove(at: JsonPath): void {
    const value = this.nodeAt(at)!
    const node = value.parent!.type === 'property' ? value.parent! : value
    const container = node.parent!
    const siblings = container.children!
    const fromCloser = this.body.length - endOf(container) + 1
    const previous = siblings[siblings.indexOf(node) - 1]
    const commaAfter = this.commaAfter(node)
    const commaBefore = commaAfter === undefined && previous ? this.commaAfter(previous) : undefined
    if (commaAfter !== undefined) this.splice(commaAfter, commaAfter + 1, '')
    const before = this.body.slice(0, node.offset)
    const after = this.body.slice(endOf(node))
    const start = Math.max(before.trimEnd().length, before.lastIndexOf('\n') + 1)
    const restOfLine = /^[ \t]*\r?\n/.exec(after)?.[0]
    if (before[start - 1] === '\n' && restOfLine) this.splice(start, endOf(node) + restOfLine.length, '')
    else if (commaAfter !== undefined && !restOfLine) this.splice(node.offset, endOf(node) + after.search(/[^ ]/), '')
    else this.splice(start, endOf(node), '')
    if (commaBefore !== undefined) this.splice(commaBefore, commaBefore + 1, '')
    const [opened, closer] = [container.offset + 1, this.body.length - fromCloser]
    if (this.body.slice(opened, closer).trim() === '') this.splice(opened, closer, '')
  }

  /** The new entry is laid out like the last one. */
  private addTo(container: Node, label: string, value: unknown): void {
    const last = container.children!.at(-1)
    const closer = endOf(container) - 1
    const startsLine = (node: Node): boolean => /\n[ \t]*$/.test(this.body.slice(container.offset, node.offset))
    if (last && !startsLine(last)) this.splice(endOf(last), endOf(last), `, ${label}${onOneLine(value)}`)
    else if (!last && typeof value !== 'object') this.splice(closer, closer, onOneLine(value))
    else this.addOnOwnLine(container, label, value)
  }

  private addOnOwnLine(container: Node, label: string, value: unknown): void {
    const last = container.children!.at(-1)
    const closer = endOf(container) - 1
    const { newline, unit } = this.style
    const indent = last ? this.indentAt(last.offset) : this.indentAt(container.offset) + unit
    const isCompact = last?.type === 'object' && !this.body.slice(last.offset, endOf(last)).includes('\n')
    const entry = label + (isCompact ? onOneLine(value) : formatJson(value, this.style, indent, label.length))
    // After any comment that ends the last line.
    const end = this.body.slice(0, closer).trimEnd().length
    const hasTrailingComma = last !== undefined && this.commaAfter(last) !== undefined
    const closing = this.body.slice(end, closer).includes('\n') || last ? '' : newline + this.indentAt(container.offset)
    this.splice(end, end, `${newline}${indent}${entry}${hasTrailingComma ? ',' : ''}${closing}`)
    if (last && !hasTrailingComma) this.splice(endOf(last), endOf(last), ',')
  }

  private commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.body, true)
    scanner.setPosition(endOf(node))
    scanner.scan()
    return this.body[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.body.slice(this.body.lastIndexOf('\n', offset) + 1, offset))![0]
  }

  private nodeAt(at: JsonPath): Node | undefined {
    return findNodeAtLocation(parseTree(this.body, [], { allowTrailingComma: true })!, at as (string | number)[])
  }

  private splice(start: number, end: number, text: string): void {
    this.body = this.body.slice(0, start) + text + this.body.slice(end)
  }
}

function endOf({ offset, length }: Node): number {
  return offset + length
}
