import { readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { gzipSync } from 'node:zlib'
import { createTar, type TarFileInput } from 'nanotar'
import { installedFile, packageFile } from '../repo/installed.js'

/** Of the package, the command line without the library, and without the bytecode of this machine. */
const OWN_FILES = ['package.json', 'LICENSE']
const OWN_FOLDERS = { bin: /./, dist: /^[^/]+\.(?:cjs|ranks|txt)$/, schema: /./, skills: /./ }

/** This very build as a gzipped tar that runs where it is unpacked, with no registry. The same build gives the same bytes. */
export function ownTarball(): Buffer {
  // The other dependencies only refine `search` and `read`, which work without them, and count exact tokens.
  const yaml = dirname(installedFile('yaml/package.json'))
  const entries = [
    ...OWN_FILES.map((name) => entryOf(name, packageFile(name))),
    ...Object.entries(OWN_FOLDERS).flatMap(([name, wanted]) => entriesIn(name, packageFile(name), wanted)),
    ...entriesIn('node_modules/yaml', yaml, /^(?:dist\/.*\.js|package\.json|LICENSE)$/),
  ]
  return gzipSync(createTar(entries), { level: 9 })
}

function entriesIn(name: string, folder: string, wanted: RegExp): TarFileInput[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => wanted.test(path) && statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => entryOf(`${name}/${path}`, join(folder, path)))
}

/** The time is the one that `npm pack` gives. */
function entryOf(name: string, file: string): TarFileInput {
  return { name: `repo-context/${name}`, data: readFileSync(file), attrs: { mode: '644', mtime: 499_162_500_000 } }
}
