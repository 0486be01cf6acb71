import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { systemCodeOf } from '../../util/errors.js'
import { linesOf } from '../../util/lines.js'
import { isTooLarge, textOf, type FileText } from '../redaction/file-text.js'
import { findSecrets } from '../redaction/mask.js'
import { withMasks, type TextSpan } from '../redaction/spans.js'
import type { LeftOutReason, Listing } from './listing.js'

/** Never follow a link that has replaced a file, and never wait on a pipe. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK

export type Content = (FileText | { leftOut: LeftOutReason }) & { changedAt: number }

/** The one way to a file's text. It reads listed files only, so the root, ignore and secret rules always hold. */
export class Reader {
  /** While an index is open: where it found the secrets of a file, unless that was written since. */
  knownSecrets: ((path: string, changedAt: number) => readonly TextSpan[] | undefined) | undefined
  private readonly realFolders = new Map<string, boolean>()
  private readonly shown = new Map<string, string[] | undefined>()

  constructor(
    private readonly root: string,
    private readonly listing: Listing,
    /** Collects the files that were met and are neither UTF-8 nor UTF-16, so that an answer can warn of them. */
    readonly notUnicode = new Set<string>(),
    /** For a past revision: by path, the files that the disk does not hold as they were. */
    private readonly blobs: ReadonlyMap<string, Buffer> = new Map(),
  ) {}

  /** The lines as they may be shown, or undefined when the file may not or cannot be read. */
  lines(path: string): string[] | undefined {
    if (!this.shown.has(path)) {
      const content = this.unmasked(path)
      this.shown.set(path, 'text' in content ? linesOf(this.masked(path, content)) : undefined)
    }
    return this.shown.get(path)
  }

  /** The text of `lines`, which is all that a query may be matched against. It is not kept. */
  shownText(path: string): string {
    const content = this.unmasked(path)
    return 'text' in content ? this.masked(path, content) : ''
  }

  /** This text still holds its secrets. It must not reach the output, and no query may be matched against it. */
  unmasked(path: string): Content {
    const content = this.read(path)
    if ('text' in content && content.encoding === 'unknown') this.notUnicode.add(path)
    return content
  }

  /** The text of `unmasked`; empty where there is none. */
  unmaskedText(path: string): string {
    const content = this.unmasked(path)
    return 'text' in content ? content.text : ''
  }

  isOnDisk(path: string): boolean {
    return !this.blobs.has(path)
  }

  /** The size of a listed file. */
  bytesOf(path: string): number {
    return this.blobs.get(path)?.length ?? lstatSync(join(this.root, path), { throwIfNoEntry: false })?.size ?? 0
  }

  /** Secrets are masked in the whole file, so no window can cut one loose. */
  private masked(path: string, { text, changedAt }: { text: string; changedAt: number }): string {
    return withMasks(text, this.knownSecrets?.(path, changedAt) ?? findSecrets(path, text))
  }

  private read(path: string): Content {
    if (!this.listing.files.has(path)) return { leftOut: this.listing.leftOut.get(path) ?? 'unreadable', changedAt: 0 }
    const blob = this.blobs.get(path)
    if (blob) return contentOf(path, blob, 0)
    // A listed path is normal already.
    const file = `${this.root}/${path}`
    return orLeftOut(() =>
      this.isRealFolder(dirname(file)) ? readContent(path, file) : { leftOut: 'symlink', changedAt: Infinity },
    )
  }

  private isRealFolder(folder: string): boolean {
    let real = this.realFolders.get(folder)
    if (real === undefined) {
      real =
        folder.length <= this.root.length || (this.isRealFolder(dirname(folder)) && !lstatSync(folder).isSymbolicLink())
      this.realFolders.set(folder, real)
    }
    return real
  }
}

/** A file of our private state, which no listing has. Not masked. */
export function readStateFile(file: string): Content {
  return orLeftOut(() => readContent(file, file))
}

function contentOf(path: string, bytes: Buffer, changedAt: number): Content {
  return { ...textOf(path, bytes), changedAt }
}

function orLeftOut(read: () => Content): Content {
  try {
    return read()
  } catch (error) {
    if (systemCodeOf(error) === undefined) throw error
    return { leftOut: systemCodeOf(error) === 'ELOOP' ? 'symlink' : 'unreadable', changedAt: Infinity }
  }
}

function readContent(path: string, file: string): Content {
  const descriptor = openSync(file, OPEN_FLAGS)
  try {
    const stats = fstatSync(descriptor)
    const changedAt = stats.ctimeMs
    if (!stats.isFile()) return { leftOut: 'unreadable', changedAt }
    if (isTooLarge(path, stats.size)) return { leftOut: 'too_large', changedAt }
    const bytes = Buffer.allocUnsafe(stats.size)
    let length = 0
    for (let got = 1; got > 0 && length < bytes.length; length += got) {
      got = readSync(descriptor, bytes, length, bytes.length - length, length)
    }
    return contentOf(path, bytes.subarray(0, length), changedAt)
  } finally {
    closeSync(descriptor)
  }
}
