import { isUtf8 } from 'node:buffer'
import { existsSync, lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { git } from '../fit/checkout.js'

/**
 * A repository of `count` copies of a checkout's files in one commit, kept for later runs. Each file ends in a word of
 * its own, so that no two are alike and the vocabulary grows with them.
 */
export function copiesOf(source: string, count: number, work: string): string {
  const target = join(work, `copies-${count}`)
  if (existsSync(join(target, '.git/refs/heads/main'))) return target
  const paths = git(source, 'ls-files', '-z').toString().split('\0').slice(0, -1)
  paths.forEach((path, file) => {
    if (!lstatSync(join(source, path)).isFile()) return
    const bytes = readFileSync(join(source, path))
    for (let copy = 0; copy < count; copy++) {
      const written = join(target, `copy${copy}`, path)
      const word = `copy${lettersOf(file * count + copy)}`
      mkdirSync(dirname(written), { recursive: true })
      writeFileSync(written, Buffer.concat([bytes, Buffer.from(isUtf8(bytes) ? `\n# ${word}\n` : word)]))
    }
  })
  git(target, 'init', '-q', '-b', 'main')
  git(target, 'add', '--force', '.')
  git(target, '-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', 'commit', '-qm', 'Copy')
  return target
}

function lettersOf(number: number): string {
  return number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]!)
}
