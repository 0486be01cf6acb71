import type { MaskingRule } from './rule.js'
import { lastGroupOf, matchAt } from './spans.js'

/** The prefixes of a kind of token, and what follows them. Only the last part is unbounded, which keeps the scan linear. */
const SHAPES: [prefixes: string, rest: string][] = [
  ['AKIA ASIA ABIA ACCA', String.raw`[A-Z0-9]{16}\b`],
  ['AIza', String.raw`[\w-]{35}`],
  ['AGE-SECRET-KEY-', '[A-Z0-9]{50,}'],
  ['ghp_ gho_ ghu_ ghs_ ghr_ lin_api_ glsa_', String.raw`\w{30,}`],
  ['github_pat_', String.raw`\w{22,}`],
  ['glpat- glrt- gldt- glptt- sk-ant- sk-proj- sk-svcacct- sk-admin-', String.raw`[\w-]{20,}`],
  ['xox', '[abeoprs]-[A-Za-z0-9-]{10,}'],
  ['xapp-', String.raw`\d-[A-Za-z0-9-]{10,}`],
  ['npm_ gsk_ sk- hf_ shpat_ shpca_ shppa_ shpss_', '[A-Za-z0-9]{32,}'],
  ['pypi-AgE', String.raw`[\w-]{50,}`],
  ['rubygems_ dop_v1_ dapi', '[a-f0-9]{32,}'],
  ['sk_live_ sk_test_ rk_live_ rk_test_ whsec_', '[A-Za-z0-9]{16,}'],
  ['dckr_pat_ ya29. GOCSPX- hvs. hvb.', String.raw`[\w-]{24,}`],
  ['SG.', String.raw`[\w-]{16,64}\.[\w-]{16,}`],
  ['ops_ey', String.raw`[\w+/=-]{100,}`],
  ['eyJ', String.raw`[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{16,}`],
]

/** No letter or digit stands before a token, unless it ends an escape such as `\n` or `%3D`. */
const TOKEN_START = String.raw`(?<![A-Za-z0-9](?<!\\[nrt]|%[0-9A-F]{2}))`

/** By prefix in lower case. A pattern is compiled when it is first tried. */
const TOKEN_AT = new Map(
  SHAPES.flatMap(([prefixes, rest]) =>
    prefixes
      .split(' ')
      .map((prefix) => [prefix.toLowerCase(), new RegExp(TOKEN_START + prefix.replace('.', '\\.') + rest, 'y')]),
  ),
)

/** Tokens that are known by their own shape, wherever they stand. */
export const TOKENS: MaskingRule = {
  cues: [...TOKEN_AT.keys()],
  read({ text, spans }, start, cue) {
    const token = matchAt(TOKEN_AT.get(cue)!, text, start)?.[0]
    if (token === undefined) return undefined
    spans.push({ start, end: start + token.length })
    return start + token.length
  },
}

export const BASIC_AUTH: MaskingRule = {
  cues: ['basic '],
  read({ text, spans }, at) {
    const login = matchAt(/Basic ([A-Za-z0-9+/]{8,400}={0,2})/y, text, at)
    if (login && /^[!-9;-~]+:[ -~]+$/.test(Buffer.from(login[1]!, 'base64').toString())) spans.push(lastGroupOf(login))
    return undefined
  },
}

const URL_PASSWORD = /:\/\/[^\s/:@'"`]{0,100}:(?!\d+[?#,;])([^\s/'"`]{1,200})(?=@[\w[$])/y
const PLACEHOLDER = /^(?:[$%{<*[]|#\{|\\\(|pass(?:word|wd)?\]*$|pwd$)/i

/** What stands before the secret of a URL: nothing but the scheme, as for git and Sentry; a webhook's host; a query. */
const BEFORE_SECRET = [
  String.raw`(?=(?=[a-z]{0,100}\d)[a-z0-9]{20,100}(?::x-oauth-basic)?@)`,
  String.raw`hooks\.slack\.com/(?:services|workflows)/`,
  String.raw`discord(?:app)?\.com/api/webhooks/\d{1,30}/`,
  String.raw`api\.telegram\.org/bot\d{5,20}:`,
  String.raw`[^\s'"?:]{1,300}\?(?:[^\s'"&:]{1,100}&){0,12}(?:sig|X-Amz-Signature)=`,
]
const URL_SECRET = new RegExp(String.raw`://(?:${BEFORE_SECRET.join('|')})([\w%+/=-]{20,})`, 'iy')

/** The addresses of Go's MySQL driver and of Oracle's have no `://`. */
const DRIVER_PASSWORD = /(?<=\w:([^\s:/@'"`]{1,100}))@|:thin:\w{1,40}\/([^\s/@'"`]{1,100})(?=@)/dy

/** Secrets inside an address. */
export const ADDRESSES: MaskingRule = {
  cues: ['://', '@tcp(', '@unix(', ':thin:'],
  read({ text, spans }, at, cue) {
    const [password, secret] = cue === '://' ? [URL_PASSWORD, URL_SECRET].map((one) => matchAt(one, text, at)) : []
    if (password && !PLACEHOLDER.test(password[1]!)) spans.push(lastGroupOf(password))
    if (secret) spans.push(lastGroupOf(secret))
    const [start, end] = (cue !== '://' && matchAt(DRIVER_PASSWORD, text, at)?.indices!.slice(1).find(Boolean)) || []
    if (start !== undefined && !PLACEHOLDER.test(text.slice(start, end))) spans.push({ start, end: end! })
    return undefined
  },
}
