import { failedAnswer } from '../commands/failure.js'
import { PLAIN_TEXT } from '../commands/style.js'
import type { Registry } from '../serving/registry.js'
import { asToolCall } from './suggestion.js'
import type { Tool } from './tool.js'

/** Claude Code refuses a result of over 25,000 tokens, and a lockfile takes one for every two characters. */
const LONGEST_PAGE = 40_000

export interface ToolResult extends Record<string, unknown> {
  content: { type: 'text'; text: string }[]
  isError?: true
}

/** Text alone: given structured content too, clients would drop the text and show the model the longer JSON. */
export async function callTool(
  registry: Registry,
  tool: Tool,
  { repo_id: id, ...given }: Record<string, unknown>,
  signal: AbortSignal,
): Promise<ToolResult> {
  try {
    const served = registry.pick(id)
    const address = served === registry.usual ? {} : { repo_id: served.id }
    const spell = (args: readonly string[]): string | undefined => asToolCall(args, address)
    const { receipt, output, aside } = await served.ask(tool.command, tool.inputOf(given), {
      spell,
      signal,
      longestPage: LONGEST_PAGE,
    })
    return 'error' in receipt ? failure(tool.reworded(aside)) : { content: [{ type: 'text', text: output }] }
  } catch (error) {
    return failure(failedAnswer(tool.command.name, error, PLAIN_TEXT).aside)
  }
}

function failure(text: string): ToolResult {
  return { content: [{ type: 'text', text }], isError: true }
}
