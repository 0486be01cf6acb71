import type { MaskingRule, Scan } from './rule.js'
import { matchAt } from './spans.js'

const LONGEST_KEY = 16_000

/** From the cue to the end of the line that opens a key, in PEM, SSH2 or PuTTY form. */
const HEADER = /(?<=----[- ]BEGIN [A-Z0-9 ]{0,30})PRIVATE KEY(?: BLOCK)?[- ]----|Private-Lines:/y
/** Code that parses keys names the header too, but no run of base64 follows it. */
const BODY_FOLLOWS = /^[^]{0,200}?[A-Za-z0-9+/]{40}|^(?:\s|\\n){1,40}[A-Za-z0-9+/]{16}/
const BODY_PART = /[A-Za-z0-9+/]{16,}={0,2}|[A-Za-z0-9+/]{2,15}={1,2}(?=$|["'\\])/gm

/** The body of a private key that has its header. */
export const ARMOURED_KEYS: MaskingRule = {
  cues: ['private key', 'private-lines'],
  read(scan, at) {
    const header = matchAt(HEADER, scan.text, at)?.[0]
    if (header === undefined) return undefined
    const start = at + header.length
    const rest = scan.text.slice(start, start + LONGEST_KEY)
    if (!BODY_FOLLOWS.test(rest)) return undefined
    const footer = rest.search(/----[- ]END|Private-MAC/)
    return addAll(scan, BODY_PART, start, start + (footer < 0 ? rest.length : footer))
  },
}

/** `PRIVATE KEY-` in base64, at each of the three offsets that it can have. */
const ENCODED_HEADERS = ['UFJJVkFURSBLRVkt', 'BSSVZBVEUgS0VZL', 'QUklWQVRFIEtFWS']
/** What the body of a key starts with, or holds after its length: PKCS #8 for RSA, EC and Ed25519; PKCS #1; SEC 1; OpenSSH. */
const BODY_STARTS = [
  ...['IBADANBgkqhkiG9w0BAQEFAAS', 'AgEAMBMGByqGSM49', 'AgEAMBAGByqGSM49', 'MC4CAQAwBQYDK2V'],
  ...['IBAAKB', 'IBAAKC', 'IBAAJBA', 'MHcCAQEEI', 'MIGkAgEBBD', 'b3BlbnNzaC1rZXktdjE'],
]
const MARKS = [...ENCODED_HEADERS, ...BODY_STARTS]

/** Base64 that may be wrapped, as plain lines or as strings that are joined. */
const NEXT_LINE = String.raw`(?:\\n|(?:\\n|[ \t"'+,\\]){0,8}\n[ \t"'+]{0,40})`
const WRAPPED = new RegExp(
  String.raw`[A-Za-z0-9+/]*(?:${NEXT_LINE}[A-Za-z0-9+/]{16,})*(?:${NEXT_LINE}[A-Za-z0-9+/]{2,15}(?==*(?:[\n"']|$)))?={0,2}`,
  'y',
)
const SHORTEST_KEY = 60

/** A private key without its header, or one that was encoded once more, header and all. */
export const ENCODED_KEYS: MaskingRule = {
  cues: MARKS.map((mark) => mark.toLowerCase()),
  read(scan, at) {
    const { text } = scan
    if (!MARKS.some((mark) => text.startsWith(mark, at))) return undefined
    // Six characters come about by chance in a large image, but not right after the `MI` that opens a key.
    if (text.startsWith('IBAA', at) && !text.startsWith('MI', at - 6)) return undefined
    let start = at
    while (/[A-Za-z0-9+/]/.test(text[start - 1] ?? '')) start--
    const end = at + matchAt(WRAPPED, text, at)![0].length
    return end - start < SHORTEST_KEY ? end : addAll(scan, /(?<!\\)[A-Za-z0-9+/]{2,}={0,2}/g, start, end)
  },
}

/** The members of a JSON web key that its public half lacks. */
const PRIVATE_MEMBER = /(?<=(?:^|[\s{,])\\?["']?(?:[dpqk]|d[pq]|qi)\\?["']?:\s{0,4}\\?["'])[\w+/=-]{10,}/g

export const WEB_KEYS: MaskingRule = {
  cues: ['kty'],
  read(scan, at) {
    const isKey = matchAt(/kty\\?["']?\s{0,4}:\s{0,4}\\?["'](?:RSA|EC|OKP|oct)/y, scan.text, at)
    return isKey ? addAll(scan, PRIVATE_MEMBER, 0, scan.text.length) : undefined
  },
}

function addAll({ text, spans }: Scan, pattern: RegExp, from: number, to: number): number {
  for (const { 0: part, index } of text.slice(from, to).matchAll(pattern))
    spans.push({ start: from + index, end: from + index + part.length })
  return to
}
