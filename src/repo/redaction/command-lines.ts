import type { MaskingRule, Scan } from './rule.js'
import { PASSWORD_NAME } from './secret-names.js'
import { addIfSecret } from './secret-values.js'
import { leadOf, matchAt } from './spans.js'

/** The rest of one command, which may go on after a backslash, and may be written as a list of strings. */
const ARGUMENTS = String.raw`(?:[^\n|;&\\]|\\\n?){0,600}?[\s"']`
const THEN = String.raw`(?:["'], ?| )`
const VALUE = String.raw`(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([^\s"'\x60-][^\s"'\x60]{0,200}))`

/** Programs that take a password under a flag that does not say so, and what follows their name, up to that password. */
const PROGRAMS: [names: string, rest: string][] = [
  ['mysql,mariadb', String.raw`(?:-?(?:dump|admin|import))?(?=[ "'])${ARGUMENTS}-p${VALUE}`],
  ['vault login', ` (?!\\w+=)${VALUE}`],
  ['sshpass', ` -p ?${VALUE}`],
  ['docker login,podman login,registry login,az login,oc login,cf login', `${ARGUMENTS}-p${THEN}${VALUE}`],
  ['mongo', `(?:sh|dump|restore)?(?= -| [a-z]{1,20} -)${ARGUMENTS}-p${THEN}${VALUE}`],
  ['redis-cli,valkey-cli', `${ARGUMENTS}-a${THEN}${VALUE}`],
  ['sqlcmd,mosquitto_pub,mosquitto_sub,unzip,zip ', `${ARGUMENTS}-P${THEN}${VALUE}`],
  ['ldapsearch,ldapadd,ldapmodify,ldapdelete', `${ARGUMENTS}-w${THEN}${VALUE}`],
  [
    'curl',
    String.raw`${ARGUMENTS}(?:-[A-Za-z]{0,4}u ?|--(?:proxy-)?user[ =])["']?[^\s:"']{0,100}:([^\s"'\x60]{1,200})`,
  ],
  ['openssl', `${ARGUMENTS}pass:${VALUE}`],
  ['htpasswd', String.raw` -\w{0,4}b\w{0,4} (?:\S{1,200} ){1,2}${VALUE}(?=$|\n| [|>&])`],
  ['convertto-securestring', ` (?:-String )?${VALUE}`],
  ['--from-literal', String.raw`(?<=secret\b(?:[^\n]|\\\n){0,600})[ =]["']?[\w.-]{1,100}=${VALUE}`],
]

const AFTER_NAME = new Map(
  PROGRAMS.flatMap(([names, rest]) => {
    const pattern = new RegExp(rest, 'dy')
    return names.split(',').map((name) => [name, pattern])
  }),
)

/** Programs that read a password from what `echo` prints. */
const PIPED_TO = ['chpasswd', '--password-stdin']
const ECHOED = new RegExp(String.raw`(?:echo|printf)(?: -n)? ${VALUE} ?\|[^|]*$`, 'd')

/** Passwords in the arguments of well-known programs, and those that are piped to them. */
export const COMMAND_LINES: MaskingRule = {
  cues: [...AFTER_NAME.keys(), ...PIPED_TO],
  read(scan, at, cue) {
    const { text } = scan
    const rest = AFTER_NAME.get(cue)
    if (/\w/.test(text[at - 1] ?? '')) return undefined
    const lead = rest ? '' : leadOf(text, at)
    if (rest) addValue(scan, matchAt(rest, text, at + cue.trimEnd().length), 0, false)
    else addValue(scan, ECHOED.exec(lead), at - lead.length, cue === 'chpasswd')
    return undefined
  },
}

function addValue(scan: Scan, match: RegExpExecArray | null, offset: number, hasUser: boolean): void {
  const [from, to] = match?.indices!.slice(1).find(Boolean) ?? []
  if (from === undefined) return
  const user = hasUser ? scan.text.slice(offset + from, offset + to!).indexOf(':') + 1 : 0
  addIfSecret(scan, { start: offset + from + user, end: offset + to! }, PASSWORD_NAME)
}
