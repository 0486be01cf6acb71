import type { Files } from '../../repo/files/cached.js'
import { childOf, ROOT } from '../../util/paths.js'
import { inFolder } from '../../util/shell.js'
import { textIn, type Ecosystem } from '../shared/ecosystem.js'

export const PUBSPEC = 'pubspec.yaml'

export const pub: Ecosystem = {
  id: 'pub',
  rank: 10,
  manifests: [PUBSPEC],
  loadReader: async () => (await import('./pubspec.js')).readPubspec,
  frameworks: ['flutter', 'shelf', 'dart_frog'],
  runnerIn: () => 'dart',
  toolNameIn: () => 'pub',
  testCommand: (files, { path }) =>
    files.has(childOf(path, 'test')) ? inFolder(path, `${sdkOf(files, path)} test`) : undefined,
  rootCommands: (files) =>
    [...(files.has('test') ? ['test'] : []), 'analyze'].map((task) => `${sdkOf(files, ROOT)} ${task}`),
}

/** A package that needs Flutter cannot be resolved without it. */
export function sdkOf(files: Files, folder: string): 'dart' | 'flutter' {
  return /^[^#\n]{0,200}\bsdk: *["']?flutter\b/m.test(textIn(files, folder, PUBSPEC) ?? '') ? 'flutter' : 'dart'
}
