export const MASK = '[masked]'

/** No letter or digit stands before a token, unless it ends an escape such as `\n` or `%3D`. */
const TOKEN_START = String.raw`(?<![A-Za-z0-9](?<!\\[nrt]|%[0-9A-F]{2}))`

/** Each shape has a fixed prefix, and only its last part is unbounded, which keeps the scan linear. */
const TOKEN = new RegExp(
  `${TOKEN_START}(?:${[
    String.raw`(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b`,
    String.raw`gh[pousr]_\w{30,}|github_pat_\w{22,}|gl(?:pat|rt|dt|ptt)-[\w-]{20,}`,
    String.raw`xox[abeoprs]-[A-Za-z0-9-]{10,}|xapp-\d-[A-Za-z0-9-]{10,}`,
    String.raw`npm_[A-Za-z0-9]{36,}|pypi-AgE[\w-]{50,}|rubygems_[a-f0-9]{48}|dckr_pat_[\w-]{27,}`,
    String.raw`sk-(?:ant|proj|svcacct|admin)-[\w-]{20,}|sk-[A-Za-z0-9]{32,}|hf_[A-Za-z0-9]{34,}|gsk_[A-Za-z0-9]{48,}`,
    String.raw`[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}|shp(?:at|ca|pa|ss)_[A-Za-z0-9]{32,}`,
    String.raw`AIza[\w-]{35}|ya29\.[\w-]{30,}|GOCSPX-[\w-]{28}|SG\.[\w-]{16,64}\.[\w-]{16,}`,
    String.raw`lin_api_\w{32,}|ops_ey[\w+/=-]{100,}|dop_v1_[a-f0-9]{64}|hv[sb]\.[\w-]{24,}|glsa_\w{32,}|dapi[a-f0-9]{32}`,
    String.raw`eyJ[\w-]{8,2000}\.eyJ[\w-]{8,8000}\.[\w-]{16,}`,
  ].join('|')})`,
  'g',
)

/** Secrets that are known by what stands before them, which is the first group and stays. */
const INTRODUCED = [
  /(hooks\.slack\.com\/(?:services|workflows)\/)[\w/]{20,}/g,
  /(secret_?access_?key["']?[ \t]{0,8}(?:=>|[:=])[ \t]{0,8}["']?)[A-Za-z0-9/+]{40}/gi,
  /(AccountKey=)[A-Za-z0-9/+]{60,}=*/g,
]

const URL_PASSWORD = /(:\/\/[^\s/:@'"`]{0,100}:)(?!\d+[?#,;])([^\s/'"`]{1,200})(?=@[\w[$])/g
const PLACEHOLDER = /^(?:[$%{<*[]|#\{|\\\(|pass(?:word|wd)?$|pwd$)/i

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g
const KEY_BODY = /[A-Za-z0-9+/]{16,}={0,2}|[A-Za-z0-9+/]{2,15}={1,2}(?=$|["'\\])/gm
const LONGEST_KEY = 16_000

/** Masks credentials that have a known shape. No line is added or removed. */
export function maskTokens(text: string): string {
  let masked = maskPrivateKeys(text).replace(TOKEN, MASK)
  for (const pattern of INTRODUCED) masked = masked.replace(pattern, `$1${MASK}`)
  return masked.replace(URL_PASSWORD, (all, lead: string, password: string) =>
    PLACEHOLDER.test(password) ? all : lead + MASK,
  )
}

function maskPrivateKeys(text: string): string {
  let masked = ''
  let done = 0
  for (const header of text.matchAll(KEY_HEADER)) {
    const from = header.index + header[0].length
    if (from < done) continue
    const rest = text.slice(from, from + LONGEST_KEY)
    // Code that parses keys names the header too, but no run of base64 follows it.
    if (!/^[^]{0,200}?[A-Za-z0-9+/]{40}|^(?:\s|\\n){1,40}[A-Za-z0-9+/]{16}/.test(rest)) continue
    const footer = rest.indexOf('-----END')
    const body = footer < 0 ? rest : rest.slice(0, footer)
    masked += text.slice(done, from) + body.replace(KEY_BODY, MASK)
    done = from + body.length
  }
  return masked + text.slice(done)
}
