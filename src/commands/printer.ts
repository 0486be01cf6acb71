import { jsonLine, seal, type Envelope, type Outcome } from '../receipt/receipt.js'
import { oneLine, type Style } from './style.js'

const MOST_CONFIG_WARNINGS = 3

/** Turns the results of one call into a receipt and into output. */
export class Printer<Result extends Outcome<unknown>> {
  constructor(
    private readonly command: { name: string; printsAFile: boolean },
    /** The call may still add to them. */
    private readonly configWarnings: readonly string[],
    /** Absent for JSON. */
    private readonly text: { style: Style; view: (result: Result) => string } | undefined,
  ) {}

  receiptOf(result: Result): Envelope & Result {
    return seal(this.command.name, { ...result, warnings: withConfigWarnings(this.configWarnings, result.warnings) })
  }

  readonly renderJson = (result: Result): string => jsonLine(this.receiptOf(result))

  readonly render = (result: Result): string => {
    if (!this.text) return this.renderJson(result)
    const text = this.text.view(result)
    return `${text && `${text}\n`}${this.command.printsAFile ? '' : this.notesOf(result)}`
  }

  asideOf(result: Result): string {
    return this.command.printsAFile ? this.notesOf(result) : ''
  }

  private notesOf(result: Result): string {
    const label = this.text?.style.colors.yellow('warning:')
    return label === undefined
      ? ''
      : withConfigWarnings(this.configWarnings, result.warnings)
          .map((warning) => `${label} ${oneLine(warning)}\n`)
          .join('')
  }
}

/** Warnings count against every budget, so a messy config must not crowd the answer out. */
export function withConfigWarnings(ofConfig: readonly string[], own: readonly string[] = []): string[] {
  const extra = ofConfig.length - MOST_CONFIG_WARNINGS
  if (extra <= 1) return [...ofConfig, ...own]
  return [...ofConfig.slice(0, MOST_CONFIG_WARNINGS), `The config has ${extra} more warnings.`, ...own]
}
