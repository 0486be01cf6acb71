import { createHash, generateKeyPairSync } from 'node:crypto'

/** Letters and digits that look random. Secrets are put together at run time, so that no scanner finds one here. */
export function noise(length, seed = '') {
  let text = ''
  for (let round = 0; text.length < length; round++)
    text += createHash('sha512')
      .update(`${seed} ${length} ${round}`)
      .digest('base64')
      .replace(/[^a-z0-9]/gi, '')
  return text.slice(0, length)
}

export const githubToken = (seed) => `ghp_${noise(36, seed)}`

export function privateKey() {
  return generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs1', format: 'pem' })
}
