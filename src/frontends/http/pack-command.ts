import { contextInput } from '../../commands/context/command.js'
import { answerAs } from '../../commands/context/run.js'
import { withConfigWarnings } from '../../commands/printer.js'
import type { Call, Command } from '../../commands/shared/command.js'
import { parseInput } from '../../commands/shared/options.js'
import { RepoContextError, type ErrorCode } from '../../output/errors.js'
import { countedItself, type Confidence, type Outcome } from '../../output/receipt.js'
import { joinedWords } from '../serving/fields.js'
import { packItemsOf } from './pack-items.js'
import { packRequest, type PackItem, type PackRequest, type PackResponse } from './shapes.js'

type Result = Outcome<PackResponse>

const OF_A_REF: readonly ErrorCode[] = ['usage', 'not_found', 'refused']

/** `context` in the route's own format, so that it is the response that is fitted to the budget. */
export const packCommand: Command<typeof packRequest, Result> = {
  name: 'context',
  summary: 'The files, symbols and notes for a task, best first, within a token budget',
  examples: [],
  input: packRequest,
  printsAFile: () => true,
  load: () => Promise.resolve({ run, view: ({ data }) => JSON.stringify(data) }),
}

async function run(call: Call<Result>, request: PackRequest): Promise<Result> {
  const { stage, budget, focus, file_limit: limit, symbol_limit: mostSymbols } = request
  const depth = mostSymbols === 0 ? { level: 0 } : { symbolLimit: mostSymbols }
  const input = parseInput(contextInput, { task: joinedWords(request.keywords), stage, budget, focus, limit, ...depth })
  if (input.task.trim() === '' && focus === undefined && stage === 'implement')
    call.repository.warnings.unshift(
      'Nothing was asked for. Send keywords or focus, or the stage plan for an overview.',
    )
  try {
    return await answerAs(call, input, (result, sources) => {
      const warnings = withConfigWarnings(call.repository.warnings, result.warnings)
      const items = packItemsOf(result.data, sources, mostSymbols)
      return { status: result.status, data: responseOf(request, items, result.confidence, warnings) }
    })
  } catch (error) {
    // No other field names something in the repository. On this route, not to be found means an unknown repo_id.
    if (focus === undefined || !(error instanceof RepoContextError) || !OF_A_REF.includes(error.code)) throw error
    throw new RepoContextError('usage', `focus: ${error.message}`, error.hint)
  }
}

function responseOf(request: PackRequest, items: PackItem[], confidence: Confidence, warnings: string[]): PackResponse {
  const countOf = (kind: PackItem['kind']): number => items.filter((item) => item.kind === kind).length
  const response: PackResponse = {
    success: true,
    items,
    budget_used: 0,
    budget_limit: request.budget,
    stage: request.stage,
    repo_id: request.repo_id!,
    category_counts: { file: countOf('file'), symbol: countOf('symbol') },
    confidence,
    ...(warnings.length > 0 && { warnings }),
  }
  return { ...response, budget_used: countedItself(response) }
}
