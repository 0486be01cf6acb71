import { instructionsText } from '../../features/agents/skill.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call } from '../shared/command.js'
import { plain } from '../shared/style.js'
import type { InstructionsData } from './command.js'

type Result = Outcome<InstructionsData>

export function run({ spell }: Call<Result>): Result {
  return { status: 'ok', data: { text: instructionsText(spell()) } }
}

export function view({ data }: Result): string {
  return plain(data.text.trimEnd())
}
