/** Matched against the end of a lower-case path. `docs/safety.md` lists the same files. */
const SECRET_NAME = new RegExp(
  `(?:^|/)(?:${[
    String.raw`\.env[^/]*`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?`,
    String.raw`[._]netrc|\.git-credentials|\.pgpass|\.pypirc|\.htpasswd|\.dockercfg|\.s3cfg|\.vault-token`,
    String.raw`\.aws/credentials|\.docker/config\.json|\.kube/config|kubeconfig|\.cargo/credentials(?:\.toml)?`,
    String.raw`\.gem/credentials|\.ssh/id_[^/.]*|credentials\.json|client_secrets?(?:_[^/]*)?\.json|secring\.gpg`,
  ].join('|')})$`,
)

const SECRET_ENDING = /\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfvars\.json|tfstate|ovpn|keytab)$/

/** A copy of a secret file is one too. */
const COPY_ENDING = /(?:(?:\.\d+)?\.(?:bak|backup|old|orig|save|local)|~)$/

const EXAMPLE = /[./_-](?:example|sample|template|tmpl|dist|defaults)(?:[._-][^/]{0,255})?$/

/** A source file is never hidden for its name: `.env.ts` and `.environment.py` are code. */
const SOURCE_ENDING = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|scala|c|h|cpp|cs|rb|swift|lua|exs?|hs|zig)$/

/** Every path of every call is tested, so the usual one has to be turned down by a single expression. */
const MAY_BE_SECRET = new RegExp([SECRET_NAME, SECRET_ENDING, COPY_ENDING].map(({ source }) => source).join('|'), 'i')

export function isSecretFile(path: string): boolean {
  if (!MAY_BE_SECRET.test(path)) return false
  const original = path.toLowerCase().replace(COPY_ENDING, '')
  if (!SECRET_ENDING.test(original) && !SECRET_NAME.test(original)) return false
  const name = original.slice(original.lastIndexOf('/') + 1)
  return !(name.includes('.env') && (EXAMPLE.test(`/${name}`) || SOURCE_ENDING.test(name)))
}
