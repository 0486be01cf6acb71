import { readdirSync, readFileSync, type Dirent } from 'node:fs'
import { join } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { RepoContextError } from '../../output/errors.js'
import { decodeText } from '../../util/decode.js'
import type { Listing } from './listing.js'

const MAX_FILES = 200_000

/** Without git there is nobody to ask whether these are source, and they never are. */
const TOOL_FOLDERS = new Set(['.git', '.hg', '.svn', 'node_modules', '__pycache__', '.venv'])

const GIT_DIR_ENTRIES = ['HEAD', 'objects', 'refs']

interface IgnoreFile {
  base: string
  rules: Ignore
}

/** Lists a folder without git as git would, `.gitignore` files included. */
export function listFolder(listing: Listing, root: string, base = '', inherited: IgnoreFile[] = []): void {
  let entries: Dirent[]
  const ignoreFiles = [...inherited]
  try {
    entries = readdirSync(join(root, base), { withFileTypes: true })
    if (entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
      const patterns = decodeText(readFileSync(join(root, base, '.gitignore')))?.text ?? ''
      ignoreFiles.unshift({ base, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns) })
    }
  } catch {
    listing.leaveOut(base.slice(0, -1) || '.', 'unreadable')
    return
  }
  if (GIT_DIR_ENTRIES.every((name) => entries.some((entry) => entry.name === name))) {
    if (base === '')
      throw new RepoContextError(
        'usage',
        `${root} is a bare repository, which has no files.`,
        'Clone it, and run there.',
      )
    listing.leaveOut(base.slice(0, -1), 'nested_repository')
    return
  }
  for (const entry of entries) {
    const path = base + entry.name + (entry.isDirectory() ? '/' : '')
    if (TOOL_FOLDERS.has(entry.name) || isIgnored(path, ignoreFiles)) continue
    if (entry.isDirectory()) listFolder(listing, root, path, ignoreFiles)
    else listing.addFromDisk(path)
    if (listing.files.size > MAX_FILES) {
      const message = `${root} is not a git repository and holds more than ${MAX_FILES} files.`
      throw new RepoContextError('too_large', message, 'Pass --root the folder of one project.')
    }
  }
}

/** The nearest `.gitignore` with an opinion decides. */
function isIgnored(path: string, ignoreFiles: IgnoreFile[]): boolean {
  for (const { base, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(path.slice(base.length))
    if (ignored || unignored) return ignored
  }
  return false
}
