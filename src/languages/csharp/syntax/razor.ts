import { LineKind, type Scanner } from '../../../syntax/outline.js'
import { plainLineKinds } from '../../../syntax/scanner/prose.js'
import { csharpScanner } from './scanner.js'

/** The name of the class that a `@code` block is read as. The real one is the file's. */
const BLOCK = '__Code'

/** The members in a component's `@code` and `@functions` blocks. */
export const razorScanner: Scanner = {
  outline(lines) {
    let isInCode = false
    const code = lines.map((line) => {
      const opens = /^@(?:code|functions)\b/.test(line)
      const kept = opens ? line.replace(/^@\w+/, `class ${BLOCK}`) : isInCode ? line : ''
      isInCode = (isInCode || opens) && !line.startsWith('}')
      return kept
    })
    const lineKinds = plainLineKinds(lines).map((kind, row) =>
      lines[row]!.startsWith('@using ') ? LineKind.import : kind,
    )
    const definitions = csharpScanner
      .outline(code)
      .definitions.filter(({ qualifiedName }) => qualifiedName.startsWith(`${BLOCK}.`))
      .map((one) => ({ ...one, qualifiedName: one.qualifiedName.slice(BLOCK.length + 1), depth: one.depth - 1 }))
    return { definitions, lineKinds }
  },
}
