import { lstatSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { systemCodeOf } from '../../util/errors.js'
import { holds, innermost, parentOf, ROOT } from '../../util/paths.js'
import { crc32 } from '../cache/checksum.js'
import { OWN_FOLDER } from '../cache/private-state.js'
import { isSecretFile } from '../redaction/secret-files.js'
import type { PathMatcher } from './path-matcher.js'

export const LEFT_OUT_REASONS = [
  'binary',
  'minified',
  'too_large',
  'unreadable',
  'symlink',
  'secret',
  'ignored_by_config',
  'not_checked_out',
  'nested_repository',
] as const

export type LeftOutReason = (typeof LEFT_OUT_REASONS)[number]

/** The files of a root that may be read, and those that may not. Every path passes the same rules here. */
export class Listing {
  /** Each path's key changes whenever its content does. */
  readonly files = new Map<string, string>()
  readonly leftOut = new Map<string, LeftOutReason>()
  /** Paths with uncommitted changes, deleted ones too. */
  readonly changed = new Set<string>()
  private knownKey: string | undefined
  private knownFolders: Set<string> | undefined

  constructor(
    private readonly root: string,
    private readonly isIgnored: PathMatcher,
  ) {}

  /** The folders that hold a file, listed or left out. Ask only once the listing is complete. */
  get folders(): ReadonlySet<string> {
    if (this.knownFolders) return this.knownFolders
    const folders = new Set([ROOT])
    for (const paths of [this.files.keys(), this.leftOut.keys()])
      for (const path of paths)
        for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder)
    return (this.knownFolders = folders)
  }

  /** Changes with the set of listed paths. Ask only once the listing is complete. */
  get pathsKey(): string {
    return (this.knownKey ??= `${this.files.size}:${crc32([...this.files.keys()].join('\0'))}`)
  }

  /** The listed files in a folder, at any depth. */
  filesIn(folder: string): string[] {
    return [...this.files.keys()].filter((file) => holds(folder, file))
  }

  /** Whether a file or folder is part of the repository. What lies in a link or an absent submodule may be. */
  has(path: string): boolean {
    return this.files.has(path) || this.folders.has(path) || innermost(this.leftOut, path) !== undefined
  }

  /** Why a path is hidden by its name alone, in the tree and in past commits alike. */
  hiddenBecause(path: string): LeftOutReason | undefined {
    if (isSecretFile(path)) return 'secret'
    return this.isIgnored(path) || isOwn(path) ? 'ignored_by_config' : undefined
  }

  add(path: string, key: string): void {
    if (isSecretFile(path)) this.leaveOut(path, 'secret')
    else this.addUnlessIgnored(path, key)
  }

  /** Lists a path that is known to be no secret file. */
  addUnlessIgnored(path: string, key: string): void {
    if (this.isIgnored(path) || isOwn(path)) this.leaveOut(path, 'ignored_by_config')
    else this.files.set(path, key)
  }

  /** Lists a file that git does not vouch for, by what is on disk. False when nothing is there. */
  addFromDisk(path: string): boolean {
    this.files.delete(path)
    this.leftOut.delete(path)
    try {
      const stats = lstatSync(join(this.root, path))
      if (stats.isDirectory()) return false
      if (stats.isFile()) this.add(path, diskKey(stats))
      else this.leaveOut(path, stats.isSymbolicLink() ? 'symlink' : 'unreadable')
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(systemCodeOf(error) ?? '')) return false
      this.leaveOut(path, 'unreadable')
    }
    return true
  }

  leaveOut(path: string, reason: LeftOutReason): void {
    if (!isOwn(path)) this.leftOut.set(path, reason)
  }

  markChanged(path: string): void {
    if (!isOwn(path) && !this.isIgnored(path)) this.changed.add(path)
  }
}

function isOwn(path: string): boolean {
  return path.includes(OWN_FOLDER) && `/${path}`.includes(`/${OWN_FOLDER}/`)
}

/** Size and mtime can survive an edit; ctime and inode cannot be set. */
function diskKey({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size}:${mtimeMs}:${ctimeMs}:${ino}`
}

export function isDiskKey(key: string): boolean {
  return key.includes(':')
}
