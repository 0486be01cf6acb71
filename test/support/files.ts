import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join, relative } from 'node:path'

/** Every file, folder and link outside `.git`, to compare two states of a project. */
export function treeOf({ root }) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const file = join(entry.parentPath, entry.name)
    const content = entry.isFile()
      ? readFileSync(file, 'latin1')
      : entry.isDirectory()
        ? 'folder'
        : `to ${readlinkSync(file)}`
    return [relative(root, file), content]
  })
  return Object.fromEntries(entries.filter(([path]) => !/^\.git(?:\/|$)/.test(path)))
}
