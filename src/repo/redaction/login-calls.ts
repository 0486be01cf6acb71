import type { MaskingRule } from './rule.js'
import { PASSWORD_NAME, type SecretName } from './secret-names.js'
import { addIfSecret, isMixed } from './secret-values.js'
import { matchAt } from './spans.js'
import { stringsOfExpression, type NestedString } from './strings.js'

/** The second argument of these is a password or a key, after a user, a payload or an algorithm. */
const SECOND_IS_SECRET =
  /(?:(?<=basic_?|digest_?|\.)auth|(?<![\w.])auth ?[=:] ?|credentials?(?:\.basic)?|login|jwt\.(?:sign|verify|encode|decode)|createHmac)\(/iy

/** Any argument of these but the first may be one. */
const MAY_TAKE_ONE = /(?:auth(?:enticate|entication)?|connect(?:ion)?|(?<=new \\?)PDO)\(/iy

/** Passwords that are passed by position. */
export const LOGIN_CALLS: MaskingRule = {
  cues: ['auth', 'credential', 'login', 'connect', 'jwt.', 'createhmac', 'pdo('],
  read(scan, at) {
    const { text } = scan
    const known = matchAt(SECOND_IS_SECRET, text, at)?.[0]
    const call = known ?? matchAt(MAY_TAKE_ONE, text, at)?.[0]
    if (call === undefined) return undefined
    const { strings, end } = stringsOfExpression(text, at + call.length - 1, true)
    for (const string of strings.filter(isLaterArgument)) {
      const value = text.slice(string.start, string.end)
      if ((known !== undefined && string.position === 1) || (isMixed(value) && !/^[\w-]+[.:/]|^utf/i.test(value)))
        addIfSecret(scan, string, PASSWORD_NAME)
    }
    return end
  },
}

/** Makes a service's client, as `NewClient(`, `Client::new(` and `Client.new(` do, or a cipher. */
const TAKES_KEY = /(?:client(?:(?:::|\.)(?:new|create|init))?|fernet)\(/iy

/** These calls take hosts and regions too, so a value has to pass for a key by its looks. */
const KEY_NAME: SecretName = { words: 'key', strength: 'key' }

/** Keys that are passed by position. */
export const CLIENT_KEYS: MaskingRule = {
  cues: ['client', 'fernet('],
  read(scan, at) {
    const call = matchAt(TAKES_KEY, scan.text, at)?.[0]
    if (call === undefined) return undefined
    const { strings, end } = stringsOfExpression(scan.text, at + call.length - 1, true)
    for (const string of strings) if (string.isWhole) addIfSecret(scan, string, KEY_NAME)
    return end
  },
}

function isLaterArgument({ depth, position, isWhole, lead }: NestedString): boolean {
  return position > 0 && isWhole && (depth === 1 || (depth === 2 && lead.endsWith('Some(')))
}
