export interface CMakeCommand {
  /** In lower case. */
  name: string
  args: { text: string; isQuoted: boolean }[]
  line: number
  /** For a function, a macro or a loop: the commands up to its end. */
  body: CMakeCommand[]
}

// eslint-disable-next-line regexp/no-super-linear-move -- An open bracket matches to the end, so it is not tried again.
const TOKEN = /#?\[(={0,20})\[[^]*?(?:\]\1\]|$)|#.*|"((?:[^"\\]|\\[^])*)"?|[()\n]|(?:[^\s()#"\\]|\\.)+/g
const BLOCKS = /^(?:function|macro|foreach)$/

/** The commands of a CMake script. Conditions are among them like any other. */
export function parseCommands(text: string): CMakeCommand[] {
  const blocks: CMakeCommand[][] = [[]]
  let [line, depth, name] = [1, 0, '']
  let command: CMakeCommand | undefined
  for (const { 0: token, 2: quoted } of text.matchAll(TOKEN)) {
    if (token === '(' && depth++ === 0) command = { name: name.toLowerCase(), args: [], line, body: [] }
    else if (token === ')' && depth > 0 && --depth === 0) {
      if (command!.name.startsWith('end') && BLOCKS.test(command!.name.slice(3)) && blocks.length > 1) blocks.pop()
      else blocks.at(-1)!.push(command!)
      if (BLOCKS.test(command!.name)) blocks.push(command!.body)
    } else if (!/^[#()\n]/.test(token)) {
      if (depth === 0) name = token
      else command!.args.push({ text: quoted ?? token, isQuoted: quoted !== undefined })
    }
    if (token.includes('\n')) line += token.split('\n').length - 1
  }
  return blocks[0]!
}
