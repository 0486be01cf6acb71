import { join, resolve } from 'node:path'
import { CHECK_THE_DISK, RepoContextError } from '../../../output/errors.js'
import { OWN_FOLDER, writableStateFolder } from '../../../repo/cache/private-state.js'
import { writableTarget } from '../../../repo/files/write-files.js'
import { pathWithin, realTarget } from '../../../repo/location/root.js'
import { isSecretFile } from '../../../repo/redaction/secret-files.js'
import type { Repository } from '../../../repo/repository.js'

/** Where one of our records lies, for a path that the config may have chosen. */
export function recordFile({ root, workTree }: Repository, path: string): string {
  const target = realTarget(resolve(root, path))
  const gitDirs = workTree ? [workTree.gitDir, workTree.commonDir] : []
  // Git runs or reads many files in its dir, but none with such a name.
  const isSafeInGitDir = /\.jsonl?$/.test(target) && gitDirs.some((folder) => pathWithin(folder, target) !== undefined)
  if (isSecretFile(pathWithin(root, target) ?? ''))
    throw new RepoContextError('refused', `${path} is a secret file.`, 'Choose another path.')
  return isSafeInGitDir ? target : writableTarget(root, resolve(root, path))
}

export function inArtifactFolder({ config }: Repository, name: string): string {
  return join(config.benchmark?.artifactDirectory ?? join(OWN_FOLDER, 'benchmarks'), name)
}

export function stateFolderOf({ root, workTree }: Repository): string {
  const folder = writableStateFolder(root, workTree, '')
  if (folder !== undefined) return folder
  const message = 'Neither the git dir nor .repo-context/local can be written.'
  throw new RepoContextError('write_failed', message, CHECK_THE_DISK)
}
