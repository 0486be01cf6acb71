import { stringOf, stringsOf, tableAt } from '../../util/loose-values.js'
import { baseNameOf, childOf, holds, parentOf, upwardFrom } from '../../util/paths.js'
import type { ProgramRules } from '../shared/language.js'
import { isRelative, packageNameOf } from './modules/module-files.js'

const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/

export const javascriptPrograms: ProgramRules = {
  launchers: [[/^deno$/, /^deno\.jsonc?$/]],
  endings: ['.js', '.mjs', '.cjs', '.ts', '/index.js', '/index.ts'],
  holdsCommands: /(?:^|\/)deno\.jsonc?$/i,
  shebang: /^#!.{0,60}(?:node|deno|bun|tsx)/,
  // Such a word is a package, and mostly just a word.
  ignoresBareWords: true,
  mainOf: ({ tree }, folder) => stringOf(tree.json(childOf(folder, 'package.json'))?.main),
  addCommand(search, { words, folders }) {
    if (!words.some((word) => PACKAGE_MANAGER.test(baseNameOf(word)))) return
    for (const folder of folders) {
      const manifest = childOf(folder, 'package.json')
      const scripts = tableAt(search.tree.json(manifest), 'scripts')
      for (const script of stringsOf(
        words.flatMap((word) => [`pre${word}`, word, `post${word}`]).map((name) => scripts[name]),
      )) {
        search.found.add(manifest)
        search.addCommands(script, [folder])
      }
    }
  },
  // The resolver prefers source to a build, and knows no committed `node_modules`.
  addLoaded(search, path, imports) {
    const folder = parentOf(path)
    for (const { specifier } of imports) {
      if (isRelative(specifier)) search.addName(specifier, [folder], true)
      else
        for (const installed of upwardFrom(folder).map((up) => childOf(up, `node_modules/${packageNameOf(specifier)}`)))
          if (search.tree.isFolder(installed)) search.addAll((other) => holds(installed, other))
    }
  },
}
