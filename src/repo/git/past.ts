import { git, nulSeparated, tryGit } from './git.js'
import { PLAIN_LOG } from './log.js'
import type { WorkTree } from './work-tree.js'

/** The newest commit that changed a file or folder; for one that is gone, the commit that removed it. */
export async function lastCommitOf({ folder }: WorkTree, path: string): Promise<string | undefined> {
  const { stdout } = await tryGit(folder, ['log', '-1', ...PLAIN_LOG, '--format=%H', 'HEAD', '--', path])
  return stdout.toString().trim() || undefined
}

/** Whether a folder ever held a file with one of these names, in which `*` stands for any text. */
export async function everHeld({ folder }: WorkTree, place: string, names: readonly string[]): Promise<boolean> {
  const globs = names.map((name) => `:(glob)${place.replace(/[\\*?[]/g, '\\$&')}/${name}`)
  const args = ['--no-literal-pathspecs', 'log', '-1', ...PLAIN_LOG, '--format=%H', 'HEAD', '--', ...globs]
  return (await tryGit(folder, args)).stdout.length > 0
}

export async function everDeleted({ folder }: WorkTree): Promise<Set<string>> {
  const args = ['log', ...PLAIN_LOG, '--format=', '-z', '--name-only', '--no-renames', '--relative', '--diff-filter=D']
  return new Set(nulSeparated(await git(folder, [...args, 'HEAD', '--'])))
}

/** The last revision that held a path which is gone now. */
export async function lastRevisionWith(workTree: WorkTree | undefined, path: string): Promise<string | undefined> {
  const commit = workTree && (await lastCommitOf(workTree, path))
  if (!workTree || commit === undefined) return undefined
  return (await tryGit(workTree.folder, ['ls-tree', commit, '--', path])).stdout.length > 0 ? commit : `${commit}^`
}

/** Whether a file of a folder that is gone held this text. */
export async function hadText(workTree: WorkTree | undefined, folder: string, text: string): Promise<boolean> {
  const revision = await lastRevisionWith(workTree, folder)
  if (!workTree || revision === undefined || /[\n\0]/.test(text)) return false
  return (
    (await tryGit(workTree.folder, ['grep', '-q', '-F', '--no-textconv', '-e', text, revision, '--', folder])).code ===
    0
  )
}
