import { dialectOf, languageOf, outlineOf } from '../../languages/lookup.js'
import type { Definition, Outline, Scanner } from '../../syntax/outline.js'
import type { LineRange } from '../../util/lines.js'
import { chunksOf } from './chunks.js'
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

  get outline(): Outline {
    return this.exact ?? (this.scanned ??= outlineOf(this.path, this.lines, this.scanner))
  }

  /** From now on, definitions come from a parser where there is one. It costs too much for more than a few files. */
  parse(): Promise<void> {
    return (this.parsing ??= this.parseOnce())
  }

  get chunks(): readonly LineRange[] {
    return (this.cut ??= chunksOf(this.outline))
  }

  /** The innermost definition that holds the line. */
  enclosing(line: number): Definition | undefined {
    if (!this.innermost) {
      this.innermost = new Array<Definition | undefined>(this.lines.length + 1)
      for (const definition of this.outline.definitions)
        this.innermost.fill(definition, definition.start, definition.end + 1)
    }
    return this.innermost[line]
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
      definition.name === name || `.${definition.qualifiedName}`.endsWith(`.${dotted}`)
    const found = this.outline.definitions.filter(matches)
    // Other commands print the scanner's names, so those stay valid where the parser disagrees.
    return found.length > 0 || !this.exact ? found : this.scanned!.definitions.filter(matches)
  }

  private async parseOnce(): Promise<void> {
    const dialect = dialectOf(this.path)
    const grammar = await dialect?.loadGrammar?.(this.path.slice(this.path.lastIndexOf('.') + 1).toLowerCase())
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
