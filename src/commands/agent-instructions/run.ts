import { instructionsText } from '../../agents/skill.js'
import type { Outcome } from '../../receipt/receipt.js'
import type { Call } from '../command.js'
import { plain } from '../style.js'
import type { InstructionsData } from './command.js'

type Result = Outcome<InstructionsData>

export function run({ spell }: Call<Result>): Result {
  return { status: 'ok', data: { text: instructionsText(spell()) } }
}

export function view({ data }: Result): string {
  return plain(data.text.trimEnd())
}
