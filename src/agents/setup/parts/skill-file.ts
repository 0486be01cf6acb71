import { skillText } from '../../skill.js'
import type { Part } from '../part.js'

/** The skill is a whole file. It is ours as long as only the spelling of its commands differs. */
export function skillFile(path: string, invocation: string): Part {
  const wanted = skillText(invocation)
  return {
    kind: 'skill',
    path,
    stateIn(onDisk) {
      const text = onDisk.replaceAll('\r\n', '\n')
      if (text === '') return 'absent'
      if (text === wanted) return 'current'
      return text === skillText(/^(.*) orient$/m.exec(text)?.[1] ?? '') ? 'stale' : 'foreign'
    },
    put: () => wanted,
    drop: () => '',
  }
}
