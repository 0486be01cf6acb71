import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { escapeRegExp } from '../../src/util/text.js'
import type { Break } from './breaks.js'
import { allOf, outputOf } from './common.js'

const textAt = (repository: string, path: string): string =>
  existsSync(join(repository, path)) ? readFileSync(join(repository, path), 'utf8') : ''

/** Each package of `uv.lock` gets another version, which lacks its module. */
export function pythonBreaks(repository: string): Break[] {
  const lock = textAt(repository, 'uv.lock')
  const installed = outputOf(repository, 'python', ['-c', 'import site; print(site.getsitepackages()[0])']).trim()
  return [...lock.matchAll(/^name = "(.+)"\nversion = "/gm)].flatMap(([entry, name]) => {
    const removes = join(installed, name!.replace(/^python-/, '').replaceAll('-', '_'))
    return existsSync(removes) ? { name: name!, edits: { 'uv.lock': lock.replace(entry, `${entry}9`) }, removes } : []
  })
}

/** Each package of the lockfile that the product or a test imports gets another checksum, and is gone. */
export function nodeBreaks(repository: string): Break[] {
  const file = ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock'].find((name) => textAt(repository, name))
  const lock = file ? textAt(repository, file) : ''
  const imports = outputOf(repository, 'git', ['grep', '-hoE', `from ['"][@a-z][^'"]*`, '--', '*.ts', '*.js'])
  const hoisted = ['node_modules', 'node_modules/.pnpm/node_modules'].map((folder) => join(repository, folder))
  return [...new Set(allOf(imports, /['"]((?:@[\w.-]+\/)?[\w.-]+)/g))].flatMap((name) => {
    const entry = new RegExp(`(^ {0,4}["']?(?:node_modules/)?${escapeRegExp(name)}(?:@|": \\{)[^]*?sha\\d+-)`, 'gm')
    const link = hoisted.map((folder) => join(folder, name)).find(existsSync)
    const removes = link && realpathSync(link)
    return removes?.includes('node_modules') && entry.test(lock)
      ? { name, edits: { [file!]: lock.replace(entry, '$1x') }, removes }
      : []
  })
}

/** Each required module is replaced by one that is empty. */
export function goBreaks(repository: string): Break[] {
  const manifest = textAt(repository, 'go.mod')
  return allOf(manifest, /^(?:\t|require )(\S+) v/gm).map((name) => {
    const empty = join(tmpdir(), 'repo-context-empty-modules', name)
    mkdirSync(empty, { recursive: true })
    writeFileSync(join(empty, 'go.mod'), `module ${name}\n`)
    return { name, edits: { 'go.mod': `${manifest}\nreplace ${name} => ${empty}\n` } }
  })
}
