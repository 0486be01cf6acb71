import { nameOf, spellingOf } from '../commands/options.js'
import { TOOLS, type Tool } from './tool.js'

/** An agent that has the tools may have no shell, so what we suggest next is a tool call wherever there is one. */
export function asToolCall(args: readonly string[], address: object): string | undefined {
  for (const tool of TOOLS) {
    const name = tool.command.name.split(' ')
    const given = name.every((word, at) => args[at] === word) ? argumentsOf(tool, args.slice(name.length)) : undefined
    if (given) return `${tool.name} ${JSON.stringify({ ...given, ...address })}`
  }
  return undefined
}

/** The words of a command line after the command's name, as its tool takes them. Undefined if it cannot. */
function argumentsOf(tool: Tool, words: readonly string[]): Record<string, unknown> | undefined {
  const fields = [...tool.fields].map(([name, { schema }]) => ({ name, schema, ...spellingOf(schema) }))
  const given: Record<string, unknown> = {}
  const firstPlain = words.includes('--') ? words.indexOf('--') + 1 : Infinity
  for (let at = 0; at < words.length; at++) {
    if (at + 1 === firstPlain) continue
    const word = words[at]!
    const isFlag = at < firstPlain && word.startsWith('--')
    const field = fields.find(({ schema, usage }) => (isFlag ? nameOf(schema) === word : !usage.startsWith('--')))
    if (!field) return undefined
    const { name, schema, usage, repeatable } = field
    const value = !isFlag ? word : usage.includes(' ') ? words[++at] : true
    if (repeatable) given[name] = [given[name] ?? [], value].flat()
    else given[name] = schema.safeParse(value).success ? value : Number(value)
  }
  return given
}
