import { skillText } from '../../skill.js'
import { stateOfText, type SetupPart } from './part.js'

/** The skill is a whole file. */
export function skillFile(path: string, invocation: string): SetupPart {
  return {
    kind: 'skill',
    path,
    stateIn: (text) => stateOfText(text, invocation, skillText, /^(.*) orient$/m),
    put: () => skillText(invocation),
    drop: () => '',
  }
}
