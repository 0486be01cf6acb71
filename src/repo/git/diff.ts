import { git, nulSeparated } from './git.js'
import type { WorkTree } from './work-tree.js'

export interface Hunk {
  /** The first line on each side. A side with no lines names the line before. */
  oldStart: number
  oldCount: number
  newStart: number
  newCount: number
  /** One of ` `, `-` and `+` for each line. The text is left behind: it has not been masked. */
  signs: string
}

export interface FileDiff {
  path: string
  /** Differs from `path` after a rename. */
  oldPath: string
  change: 'added' | 'deleted' | 'modified' | 'renamed'
  /** False for a symlink or a submodule. */
  regular: boolean
  binary: boolean
  /** Git's mode of the file, if the change gave it another. */
  newMode?: string
  oldBlob: string | undefined
  newBlob: string | undefined
  hunks: Hunk[]
}

/** Git's plumbing ignores most display settings; these flags settle the rest. */
const PATCH = [
  '-p',
  '-M',
  '-l1000',
  '--relative',
  '--full-index',
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--indent-heuristic',
]
const SETTINGS = ['core.quotePath=false', 'diff.suppressBlankEmpty=false']

/** The most characters of paths that a command line can hold on every system. */
const LONGEST_PATH_LIST = 20_000

/** What a commit changed against its first parent. */
export async function diffOfCommit(
  workTree: WorkTree,
  commit: { sha: string; parent: string | undefined },
  context: number,
): Promise<FileDiff[]> {
  const sides = commit.parent ? [commit.parent, commit.sha] : ['--root', commit.sha]
  const args = ['diff-tree', '-r', '--no-commit-id', ...PATCH, `-U${context}`, ...sides, '--']
  return parsePatch(await git(workTree.folder, args, { config: SETTINGS }))
}

/** From a commit to the tracked files on disk: at least those at `paths`, or all. */
export async function diffToDisk(workTree: WorkTree, sha: string, paths: readonly string[] = []): Promise<FileDiff[]> {
  const named = paths.join(' ').length > LONGEST_PATH_LIST ? [] : paths
  const args = ['diff-index', ...PATCH, '-U0', '--ignore-submodules', sha, '--', ...named]
  return parsePatch(await git(workTree.folder, args, { config: [...SETTINGS, ...workTree.withoutFilters] }))
}

/** The paths that differ between two commits, from the top of the work tree. It needs no file's text. */
export async function pathsBetween({ folder }: WorkTree, from: string | undefined, to: string): Promise<string[]> {
  const flags = [
    '-r',
    '-z',
    '--no-commit-id',
    '--name-only',
    '--no-renames',
    '--no-relative',
    '--ignore-submodules=none',
  ]
  return nulSeparated(await git(folder, ['diff-tree', ...flags, from ?? '--root', to]))
}

function parsePatch(patch: string): FileDiff[] {
  const files: FileDiff[] = []
  for (const line of patch.split('\n')) {
    const file = files.at(-1)
    const hunk = file?.hunks.at(-1)
    if (line.startsWith('diff --git ')) files.push(startFile(line.slice('diff --git '.length)))
    else if (line.startsWith('@@ ')) file?.hunks.push(startHunk(line))
    else if (hunk) hunk.signs += /^[ +-]/.exec(line)?.[0] ?? ''
    else if (file) readHeader(file, line)
  }
  return files
}

/** Both names are the same, and so equally long, unless `rename` lines follow to correct them. */
function startFile(names: string): FileDiff {
  const path = unquote(names.slice(0, names.length >> 1)).slice('a/'.length)
  return {
    path,
    oldPath: path,
    change: 'modified',
    regular: true,
    binary: false,
    oldBlob: undefined,
    newBlob: undefined,
    hunks: [],
  }
}

function startHunk(line: string): Hunk {
  const [, oldStart, oldCount = 1, newStart, newCount = 1] = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(line) ?? []
  return {
    oldStart: Number(oldStart),
    oldCount: Number(oldCount),
    newStart: Number(newStart),
    newCount: Number(newCount),
    signs: '',
  }
}

function readHeader(file: FileDiff, line: string): void {
  if (/^(?:index \S+|(?:new|deleted) file mode) 1[26]0000$/.test(line)) file.regular = false
  if (line.startsWith('new file ')) file.change = 'added'
  else if (line.startsWith('deleted file ')) file.change = 'deleted'
  else if (line.startsWith('new mode ')) file.newMode = line.slice('new mode '.length)
  else if (line.startsWith('Binary files ')) file.binary = true
  else if (line.startsWith('rename from ')) file.oldPath = unquote(line.slice('rename from '.length))
  else if (line.startsWith('rename to '))
    Object.assign(file, { change: 'renamed', path: unquote(line.slice('rename to '.length)) })
  else if (line.startsWith('index ')) {
    const [oldBlob, newBlob] = line
      .split(' ')[1]!
      .split('..')
      .map((id) => (/^0+$/.test(id) ? undefined : id))
    Object.assign(file, { oldBlob, newBlob })
  }
}

const ESCAPES: Partial<Record<string, string>> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' }

/** A name as git prints it without `-z`. */
export function unquote(name: string): string {
  if (!name.startsWith('"')) return name
  const bytesOf = (run: string): number[] =>
    run
      .split('\\')
      .slice(1)
      .map((octal) => parseInt(octal, 8))
  return name
    .slice(1, -1)
    .replace(/(?:\\[0-7]{3})+|\\(.)/g, (run, code?: string) =>
      code === undefined ? Buffer.from(bytesOf(run)).toString() : (ESCAPES[code] ?? code),
    )
}
