import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { nearest } from './paths.js'

/** Where a file of this package or of one of its dependencies is installed. */
export function installedFile(specifier: string): string {
  return createRequire(import.meta.url).resolve(specifier)
}

/** The command line's bundle has a path here, and the library a URL. */
const OWN_FILE = import.meta.url.startsWith('file:') ? fileURLToPath(import.meta.url) : import.meta.url

/** A file of this package, by its path in it. */
export function packageFile(path: string): string {
  return join(nearest(dirname(OWN_FILE), (folder) => existsSync(join(folder, 'package.json'))) ?? '', path)
}
