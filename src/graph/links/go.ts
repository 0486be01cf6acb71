import { parentOf } from '../../repo/folders.js'
import type { Draft, Group } from './draft.js'
import { Link } from './kinds.js'

const COMPILED = /\.(?:go|s|c|h|cc|cpp|m|syso)$/

export function goPackage(draft: Draft, folder: string): Group {
  return { key: `go ${folder}`, members: () => compiledIn(draft, folder).filter((path) => !path.endsWith('_test.go')) }
}

/** A package is built and tested as a whole. */
export function linkGo(draft: Draft, path: string): void {
  const folder = parentOf(path)
  const withTests = { key: `go tests ${folder}`, members: () => compiledIn(draft, folder) }
  draft.link(path, path.endsWith('_test.go') ? withTests : goPackage(draft, folder), Link.package)
}

function compiledIn(draft: Draft, folder: string): string[] {
  return draft.under(folder).filter((path) => parentOf(path) === folder && COMPILED.test(path))
}
