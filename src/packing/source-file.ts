import { chunksOf, type LineRange } from '../indexing/chunks.js'
import { roleOf } from '../indexing/roles.js'
import { languageOf, outlineOf } from '../languages/index.js'
import type { Definition, Outline } from '../languages/types.js'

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
  ) {}

  get outline(): Outline {
    return this.exact ?? (this.scanned ??= outlineOf(this.path, this.lines))
  }

  /** From now on, definitions come from a parser where there is one. It costs too much for more than a few files. */
  parse(): Promise<void> {
    return (this.parsing ??= import('../languages/parsed/index.js').then(async ({ parsedDefinitionsOf }) => {
      const { definitions, lineKinds } = this.outline
      this.exact = { definitions: await parsedDefinitionsOf(this.path, this.lines, definitions), lineKinds }
      this.cut = this.innermost = undefined
    }))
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

  /** Rust and Zig keep tests in the file that they test. */
  isInlineTest(definition: Definition | undefined): boolean {
    if (!definition || (definition.kind !== 'test' && !/^tests?[._]|^tests$/.test(definition.qualifiedName)))
      return false
    return /\.(?:rs|zig)$/.test(this.path) && roleOf(this.path) === 'source'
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
}

/** The info string for a Markdown fence around lines of this file. */
export function fenceLanguageOf(path: string): string {
  return languageOf(path)?.id ?? /\.([a-z]{1,10})$/.exec(path)?.[1] ?? ''
}
