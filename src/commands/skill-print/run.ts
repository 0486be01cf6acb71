import { sharedInvocation, skillPathOf, skillText } from '../../features/agents/skill.js'
import type { Outcome } from '../../output/receipt.js'
import type { Call } from '../shared/command.js'
import type { SkillPrintData, SkillPrintInput } from './command.js'

export { view } from '../agent-instructions/run.js'

type Result = Outcome<SkillPrintData>

export function run({ repository, startedAs }: Call<Result>, { format }: SkillPrintInput): Result {
  const text = skillText(sharedInvocation(repository.config.commands?.invocation, startedAs))
  return { status: 'ok', data: { ...(format && { path: skillPathOf(format) }), text } }
}
