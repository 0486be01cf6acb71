import { jsonOrUndefined } from '../../util/loose-values.js'
import { COMMAND_LINES } from './command-lines.js'
import { fileKindOf } from './file-kind.js'
import { KUBERNETES_SECRETS } from './kubernetes.js'
import { CLIENT_KEYS, LOGIN_CALLS } from './login-calls.js'
import { NAMED_SECRETS } from './named-secrets.js'
import { ARMOURED_KEYS, ENCODED_KEYS, WEB_KEYS } from './private-keys.js'
import { RuleSet, type Scan } from './rule.js'
import { withMasks, type TextSpan } from './spans.js'
import { SQL_INSERTS } from './sql-inserts.js'
import { quoteTracker } from './strings.js'
import { findInColumns } from './tables.js'
import { ADDRESSES, BASIC_AUTH, TOKENS } from './tokens.js'

let rules: RuleSet | undefined

/** Where a file's secrets are. */
export function findSecrets(path: string, written: string): TextSpan[] {
  // Git takes a file with the line ends of an old Mac for one line, but its own reader does not.
  const text = written.includes('\r') ? written.replace(/\r(?!\n)/g, '\n') : written
  rules ??= new RuleSet([
    TOKENS,
    BASIC_AUTH,
    ADDRESSES,
    ARMOURED_KEYS,
    ENCODED_KEYS,
    WEB_KEYS,
    NAMED_SECRETS,
    LOGIN_CALLS,
    CLIENT_KEYS,
    COMMAND_LINES,
    KUBERNETES_SECRETS,
    SQL_INSERTS,
  ])
  const scan: Scan = { text, kind: fileKindOf(path, text), spans: [], openAt: quoteTracker(text) }
  rules.apply(scan)
  if (/\.[ct]sv$/i.test(path)) findInColumns(scan)
  return scan.spans
}

/** A file's text as it may be shown. No line is added or removed. */
export function masked(path: string, text: string): string {
  return withMasks(text, findSecrets(path, text))
}

/** Masks text that is no file: a commit message, an error, a task. */
export function maskText(text: string): string {
  return masked('', text)
}

/** Masks a command line, such as a manifest's script. */
export function maskCommand(command: string): string {
  return masked('.sh', command)
}

/** For the words of a command line, where a flag and its value stand apart. */
export function maskWords(words: readonly string[]): string[] {
  const together = jsonOrUndefined(masked('.json', JSON.stringify(words))) as string[] | undefined
  return (together ?? words).map(maskCommand)
}
