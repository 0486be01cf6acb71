import { CLOSE_BRACE, OPEN_BRACE } from './characters.js'

const MAX_REMEMBERED = 64

/**
 * The brackets that are open at some point of a file. Where they are known not to pair up, indentation overrules
 * them, so that a stray bracket disturbs only its own block.
 */
export class OpenBrackets {
  depth = 0
  private codes: number[] = []
  /** A line indented this far or less is outside the bracket. */
  private margins: number[] = []
  private readonly branches: { codes: number[]; margins: number[] }[] = []
  private strayBrace = false
  /** The indentation of the statement that the current line belongs to. */
  private margin = 0

  get innermost(): number {
    return this.depth === 0 ? 0 : this.codes[this.depth - 1]!
  }

  get pairedUp(): boolean {
    return this.depth === 0 && !this.strayBrace
  }

  startLine(indent: number): void {
    this.margin = indent
  }

  open(code: number): void {
    this.codes[this.depth] = code
    this.margins[this.depth++] = this.margin
  }

  close(code: number): void {
    // In ASCII a closing bracket comes one or two places after its opener.
    const distance = code - this.innermost
    if (distance === 1 || distance === 2) this.margin = Math.min(this.margin, this.margins[--this.depth]!)
    else if (code === CLOSE_BRACE) this.strayBrace = true
  }

  /** Drops the brackets that a line with this indentation cannot be inside. */
  alignWith(indent: number, followsOpener: boolean): void {
    // The line that opened a block may itself be a continuation, indented further than the block.
    if (followsOpener && indent > 0 && this.innermost === OPEN_BRACE) {
      this.margins[this.depth - 1] = Math.min(this.margins[this.depth - 1]!, indent - 1)
    }
    while (this.depth > 0 && this.margins[this.depth - 1]! >= indent) this.depth--
  }

  /** Drops the brackets inside the one that a line starting with a closer belongs to. */
  alignWithCloser(indent: number): void {
    while (this.depth > 1 && this.margins[this.depth - 1]! > indent && this.margins[this.depth - 2]! >= indent) {
      this.depth--
    }
  }

  /** Each branch of a preprocessor conditional starts from the same brackets. */
  followDirective(name: string): void {
    if (name.startsWith('if')) {
      const depth = Math.min(this.depth, MAX_REMEMBERED)
      this.branches.push({ codes: this.codes.slice(0, depth), margins: this.margins.slice(0, depth) })
    } else if (name === 'endif') {
      this.branches.pop()
    } else if (name.startsWith('el') && this.branches.length > 0) {
      const { codes, margins } = this.branches.at(-1)!
      this.codes = [...codes]
      this.margins = [...margins]
      this.depth = codes.length
    }
  }
}
