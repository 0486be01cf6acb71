import { dialectOf, impliedExtensionOf, languageOf, outlineOf, typedPathOf } from '../../languages/lookup.js'
import type { Definition, Outline, Scanner } from '../../syntax/outline.js'
import { firstAccepted } from '../../util/bisect.js'
import type { LineRange } from '../../util/lines.js'
import { indexedChunksOf } from './chunks.js'
import { roleOf } from './roles.js'

/** A file's lines as they may be shown, with its outline. */
export class SourceFile {
  private scanned: Outline | undefined
  private exact: Outline | undefined
  private parsing: Promise<void> | undefined
  private cut: LineRange[] | undefined
  private innermost: (Definition | undefined)[] | undefined

  constructor(
    readonly path: string,
    readonly lines: readonly string[],
    /** By default the scanner for the file's name or its shebang. */
    private readonly scanner?: Scanner,
  ) {}

  /** The path by which to ask for its language. It differs where only the first line tells. */
  get typedPath(): string {
    return typedPathOf(this.path, impliedExtensionOf(this.path, this.lines[0]))
  }

  get outline(): Outline {
    return this.exact ?? (this.scanned ??= outlineOf(this.path, this.lines, this.scanner))
  }

  /** From now on, definitions come from a parser where there is one. It costs too much for more than a few files. */
  parse(): Promise<void> {
    return (this.parsing ??= this.parseOnce())
  }

  get chunks(): readonly LineRange[] {
    return (this.cut ??= indexedChunksOf(this.path, this.outline))
  }

  /** The innermost definition that holds the line. */
  enclosing(line: number): Definition | undefined {
    if (!this.innermost) {
      this.innermost = new Array<Definition | undefined>(this.lines.length + 1)
      // Of several on one line, the first stands for it.
      for (const definition of this.outline.definitions)
        if (definition.start < definition.end || this.innermost[definition.line]?.line !== definition.line)
          this.innermost.fill(definition, definition.start, definition.end + 1)
    }
    return this.innermost[line]
  }

  /** The definitions whose names stand on the line. */
  definedAt(line: number): Definition[] {
    const { definitions } = this.outline
    const from = (wanted: number): number =>
      firstAccepted(definitions.length + 1, (at) => definitions[at]!.line >= wanted)
    return definitions.slice(from(line), from(line + 1))
  }

  /** Whether it is a test that stands in the file that it tests. */
  isInlineTest(definition: Definition | undefined): boolean {
    if (!definition || (definition.kind !== 'test' && !/^tests?[._]|^tests$/.test(definition.qualifiedName)))
      return false
    return languageOf(this.path)?.tests?.areInline === true && roleOf(this.path) === 'source'
  }

  /** Every definition with that name, or with that ending of its qualified name. */
  named(name: string): Definition[] {
    const dotted = name.replace(/::|#|->/g, '.')
    const matches = (definition: Definition): boolean =>
      definition.name === name ||
      definition.qualifiedName === name ||
      `.${definition.qualifiedName}`.endsWith(`.${dotted}`)
    const found = this.outline.definitions.filter(matches)
    // A key is named by its path, so the `version` at the top is not also the one of each dependency.
    const keys = found.filter(({ kind, qualifiedName }) => kind === 'key' && qualifiedName === name)
    if (keys.length > 0) return keys
    // Other commands print the scanner's names, so those stay valid where the parser disagrees.
    return found.length > 0 || !this.exact ? found : this.scanned!.definitions.filter(matches)
  }

  private async parseOnce(): Promise<void> {
    const path = this.typedPath
    const dialect = dialectOf(path)
    const grammar = await dialect?.loadGrammar?.(path.slice(path.lastIndexOf('.') + 1).toLowerCase())
    if (!grammar) return
    const { parseDefinitions } = await import('../../syntax/tree-sitter/definitions.js')
    const { definitions, lineKinds } = this.outline
    this.exact = {
      definitions: await parseDefinitions(grammar, this.lines, dialect?.scanner && definitions),
      lineKinds,
    }
    this.cut = this.innermost = undefined
  }
}
