import { escapeRegExp } from '../../receipt/regexp.js'
import { baseNameOf, childOf, parentOf, resolveFrom, upwardFrom } from '../../repo/folders.js'
import { groupedBy } from '../../repo/grouped.js'
import { memoised } from '../../repo/memoised.js'
import { moduleFile, packageNameOf } from '../javascript-files.js'
import type { Draft, Group } from './draft.js'
import { isRunnerConfig } from './setup.js'

/** A config is a program, so this only looks for the name as a key, and for the next string after it. */
export function aliasGuesser(draft: Draft): (from: string, specifier: string) => (string | Group)[] {
  const isConfig = (path: string): boolean =>
    isRunnerConfig(path) || /^(?:package\.json|webpack\..*js)$/.test(baseNameOf(path))
  let byFolder: Map<string, string[]> | undefined
  const aliasesIn = memoised((folder) => {
    const configs = (byFolder ??= groupedBy(draft.paths.filter(isConfig), parentOf)).get(folder) ?? []
    return configs
      .map((config) => /\b(?:alias|moduleNameMapper)\b[^]{0,4000}/.exec(draft.files.text(config) ?? '')?.[0] ?? '')
      .join('')
  })
  const guessIn = memoised((key): (string | Group)[] => {
    const [folder, specifier] = key.split('\0') as [string, string]
    for (const name of new Set([specifier, packageNameOf(specifier), specifier.split('/')[0]!])) {
      const entry = new RegExp(
        `[\\s{,"'^]${escapeRegExp(name)}(?:[$/(\\\\][^\\s"']{0,20})?["']?\\s?[:,][^"'\`\\n]{0,80}(?:["'\`]([^"'\`]*))?`,
      )
      const found = entry.exec(aliasesIn(folder))
      if (!found) continue
      const place = resolveFrom(folder, (found[1] ?? '').replace(/^<rootDir>|\$1.*/g, '').replace(/^\//, ''))
      const file = moduleFile(resolveFrom(place, `.${specifier.slice(name.length)}`), (path) => draft.isFile(path))
      return [file ?? draft.productAt(draft.homeOf(childOf(folder, 'any')))]
    }
    return []
  })
  return (from, specifier) =>
    upwardFrom(parentOf(from))
      .filter(aliasesIn)
      .flatMap((folder) => guessIn(`${folder}\0${specifier}`))
}
