import { languageOf, outlineOf } from '../languages/index.js'
import type { Definition, Outline } from '../languages/types.js'

/** A file's lines as they may be shown, with its outline. */
export class SourceFile {
  private scanned: Outline | undefined

  constructor(
    readonly path: string,
    readonly lines: readonly string[],
  ) {}

  get outline(): Outline {
    return (this.scanned ??= outlineOf(this.path, this.lines))
  }

  /** The innermost definition that holds the line. */
  enclosing(line: number): Definition | undefined {
    return this.outline.definitions.findLast(({ start, end }) => start <= line && line <= end)
  }

  /** Every definition with that name, or with that ending of its qualified name. */
  named(name: string): Definition[] {
    const dotted = name.replace(/::|#|->/g, '.')
    return this.outline.definitions.filter(
      (definition) => definition.name === name || `.${definition.qualifiedName}`.endsWith(`.${dotted}`),
    )
  }
}

/** The info string for a Markdown fence around lines of this file. */
export function fenceLanguageOf(path: string): string {
  return languageOf(path)?.id ?? /\.([a-z]{1,10})$/.exec(path)?.[1] ?? ''
}
