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

const SECRET_ENDING =
  /\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfvars\.json|tfstate|tfstate\.backup|ovpn|keytab)$/

const EXAMPLE = /[./_-](?:example|sample|template|tmpl|dist|defaults)(?:[._-][^/]*)?$/

/** A source file is never hidden for its name: `.env.ts` and `.environment.py` are code. */
const SOURCE_ENDING = /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|scala|c|h|cpp|cs|rb|swift|lua|exs?|hs|zig)$/

export function isSecretFile(path: string): boolean {
  const lower = path.toLowerCase()
  if (!SECRET_ENDING.test(lower) && !SECRET_NAME.test(lower)) return false
  const name = lower.slice(lower.lastIndexOf('/') + 1)
  return !(name.includes('.env') && (EXAMPLE.test(`/${name}`) || SOURCE_ENDING.test(name)))
}
