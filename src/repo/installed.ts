import { createRequire } from 'node:module'

/** Where a file of this package or of one of its dependencies is installed. */
export function installedFile(specifier: string): string {
  return createRequire(import.meta.url).resolve(specifier)
}
