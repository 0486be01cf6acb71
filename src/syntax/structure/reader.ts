import { firstAccepted } from '../../util/bisect.js'
import { digestOf } from '../../util/digest.js'
import type { LineRange } from '../../util/lines.js'
import type { ConcreteNode } from './concrete-tree.js'
import type { FoundFunction, StructureGrammar } from './grammar.js'
import type { NamedFunction, Structure, TopStatement } from './model.js'

/** Nodes in which spaces count. */
const VERBATIM = /^(?!concatenated)\w*string(?:_literal)?$|^(?:regex|jsx_text|text_block|char_literal)$/
/** Leaves that are names. A string that holds just a name may stand for it. */
const NAME = /identifier(?:_pattern)?$/
const QUOTED_NAME = /^["'`]([\w$.]{1,200})["'`]$/
const CLOSER = /^[)\]}>]$/

/** The tokens and names of a statement's frame, or of one function. */
class Collector {
  readonly tokens: string[] = []
  readonly words = new Set<string>()
}

export function shortDigestOf(parts: readonly string[]): string {
  return parts.length === 0 ? '' : digestOf(parts.join('\0')).slice(0, 16)
}

export function readStructure(root: ConcreteNode, text: string, grammar: StructureGrammar): Omit<Structure, 'altered'> {
  const reader = new StructureReader(text, grammar)
  const statements: TopStatement[] = []
  const previous: ConcreteNode[] = []
  for (const node of root.children) {
    if (reader.roleOf(node) === 'remark' || /^[;\s\0]*$/.test(node.type)) continue
    const { code, ...read } = reader.statement(node)
    const roles =
      reader.roleOf(node) === 'docs' ? [{ kind: 'declaration' as const, names: [] }] : grammar.rolesOf?.(node, previous)
    for (const role of roles ?? [{ kind: 'effect' as const, names: [] }]) {
      const binding = [role.kind, role.specifier, role.taken, ...role.names].join(' ')
      statements.push(
        role.taken === undefined
          ? { ...role, ...read, code }
          : {
              ...role,
              ...read,
              code: binding,
              frame: binding,
              words: [role.taken],
              qualifiers: [],
              frameWords: [role.taken],
            },
      )
    }
    previous.push(node)
  }
  return { statements, functions: reader.functions }
}

class StructureReader {
  readonly functions: NamedFunction[] = []
  readonly roleOf: ReturnType<StructureGrammar['commentsIn']>
  private readonly lineStarts: number[]
  /** Of the statement that is being read. */
  private docs: string[] = []
  private standalone = new Set<string>()

  constructor(
    private readonly text: string,
    private readonly grammar: StructureGrammar,
  ) {
    this.roleOf = grammar.commentsIn(text)
    this.lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
  }

  statement(node: ConcreteNode): Omit<TopStatement, 'kind' | 'names'> {
    const [frame, first] = [new Collector(), this.functions.length]
    this.docs = []
    this.standalone = new Set()
    this.visit(node, frame, '', -1)
    const own = this.functions.slice(first)
    const words = [...new Set([...frame.words, ...own.flatMap((each) => each.words)])]
    return {
      ...this.linesOf(node),
      code: shortDigestOf([...frame.tokens, ...own.flatMap(({ key, code }) => [key, code])]),
      frame: shortDigestOf(frame.tokens),
      docs: shortDigestOf(this.docs),
      words,
      qualifiers: words.filter((word) => !this.standalone.has(word)),
      frameWords: [...frame.words],
    }
  }

  private linesOf({ start, end }: ConcreteNode): LineRange {
    const { lineStarts } = this
    const lineAt = (offset: number): number => firstAccepted(lineStarts.length + 1, (at) => lineStarts[at]! > offset)
    return { start: lineAt(start), end: lineAt(Math.max(start, end - 1)) }
  }

  /** `scope` is the start of the keys of the functions in the node, and `parent` the function that it stands in. */
  private visit(node: ConcreteNode, into: Collector, scope: string, parent: number): void {
    const role = this.roleOf(node)
    if (role) {
      if (role !== 'remark') (role === 'code' ? into.tokens : this.docs).push(node.text.trimEnd())
      return
    }
    const site = node.children.length > 0 ? this.grammar.functionAt?.(node) : undefined
    if (site) this.visitFunction(node, site, into, scope, parent)
    else this.visitCode(node, into, scope, parent)
  }

  private visitFunction(
    node: ConcreteNode,
    site: FoundFunction,
    outer: Collector,
    scope: string,
    parent: number,
  ): void {
    const { name, owner, outside = [] } = site
    const key = `${scope}${owner === undefined ? '' : `${owner}.`}${name}`
    const isMethod = key !== (parent < 0 ? name : `${this.functions[parent]!.key}.${name}`)
    const found: NamedFunction = {
      name,
      key,
      parent,
      isMethod,
      ...this.linesOf(node),
      code: '',
      signature: this.signatureOf(node),
      words: [],
    }
    const own = new Collector()
    // Nested functions are named in their parent, whose other code they may hide a name from.
    if (parent >= 0 || outside.length > 0) outer.tokens.push(key)
    for (const part of outside) this.visitCode(part, outer, scope, parent)
    this.visitCode(node, own, `${key}.`, this.functions.push(found) - 1)
    found.code = shortDigestOf(own.tokens)
    found.words = [...own.words]
  }

  private signatureOf(node: ConcreteNode): string {
    const body = node.get('body') ?? node.children.at(-1)!.get('body')
    return shortDigestOf([this.text.slice(node.start, body?.start ?? node.end).replace(/[\s,;]+/g, '')])
  }

  private visitCode(node: ConcreteNode, into: Collector, scope: string, parent: number): void {
    const { type, children } = node
    const { tokens } = into
    if (VERBATIM.test(type)) {
      this.visitText(node, into)
      return
    }
    if (children.length === 0) {
      tokens.push(node.text)
      if (NAME.test(type)) this.addWord(node, into)
      return
    }
    const owner = this.grammar.ownerAt?.(node)
    const inner = owner === undefined ? scope : `${scope}${owner}.`
    const length = tokens.push(type)
    let done = node.start
    children.forEach((child, at) => {
      // Some grammars leave a part of a token out of its children.
      const skipped = this.text.slice(done, child.start).replace(/[\s\\]+/g, '')
      if (skipped) tokens.push(skipped)
      if (!this.isLayout(node, at)) this.visit(child, into, inner, parent)
      done = child.end
    })
    // What holds only functions or comments leaves no trace, so that one more of them does not change it.
    if (tokens.length === length) tokens.pop()
    else tokens.push(this.text.slice(done, node.end).trim())
  }

  private visitText(node: ConcreteNode, into: Collector): void {
    const { text } = node
    const isPlain = this.grammar.hasEqualQuotes && /^\w{0,2}'[^'"\\]*'$/.test(text)
    into.tokens.push(isPlain ? text.replaceAll("'", '"') : text)
    for (const word of QUOTED_NAME.exec(text)?.[1]!.split('.') ?? []) into.words.add(word)
    if (text.includes('{')) for (const inner of node.within()) if (NAME.test(inner.type)) this.addWord(inner, into)
  }

  private addWord(node: ConcreteNode, into: Collector): void {
    const { qualifierField } = this.grammar
    const { text, field, parent } = node
    into.words.add(text)
    // In `a.b.c`, the `b` is the end of what stands before `c`.
    const isQualifier =
      field === qualifierField ||
      (parent!.field === qualifierField &&
        parent!.get(qualifierField!) !== undefined &&
        parent!.children.at(-1) === node)
    if (
      !qualifierField ||
      !isQualifier ||
      parent!.type.startsWith('subscript') ||
      parent!.parent?.type.startsWith('subscript')
    )
      this.standalone.add(text)
  }

  private isLayout({ type, children }: ConcreteNode, at: number): boolean {
    const token = children[at]!.type
    if (token === 'line_continuation' || token === '\n') return true
    if (token === ';') return this.grammar.hasOptionalSemicolons === true && !/^(?:for|empty)_/.test(type)
    if (token !== ',' || this.grammar.needsComma?.test(type) || /^[,[(]$/.test(children[at - 1]?.type ?? ','))
      return false
    let next = at + 1
    while (children[next] && this.roleOf(children[next]!)) next++
    return CLOSER.test(children[next]?.type ?? '')
  }
}
