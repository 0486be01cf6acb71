import { linesOf } from '../../util/lines.js'
import { childOf, parentOf, resolveFrom } from '../../util/paths.js'
import type { ManifestReader, Requirement } from '../shared/ecosystem.js'
import { rowFinder } from '../shared/imports.js'

/** `{:name, "~> 1.0", only: :test}`. Other tuples that start with an atom have neither a version nor such an option. */
const DEPENDENCY = /\{\s*:(\w+)\s*,(\s*(?:"[~>=<\d]|(?:path|in_umbrella|git|github|only|env):)[^{}]{0,500})\}/g

/** The file is a program. It is not run, so only what is written out counts. */
export const readMixProject: ManifestReader = (tree, folder) => {
  const file = childOf(folder, 'mix.exs')
  const text = tree.text(file)?.replace(/^[ \t]*#.*/gm, '')
  if (text === undefined) return undefined
  const attribute = (written: string | undefined): string | undefined =>
    written?.startsWith('@') ? new RegExp(`^\\s*${written} +(\\S.*)`, 'm').exec(text)?.[1] : written
  const valueOf = (key: string): string | undefined =>
    attribute(new RegExp(`\\b${key}:\\s*(@\\w+|:\\w+|"[^"#]+")`).exec(text)?.[1])
  const apps = valueOf('apps_path')?.slice(1, -1)
  const rowAt = rowFinder(linesOf(text))
  const requirements = [...text.matchAll(DEPENDENCY)].map(({ 1: name, 2: options, index }): Requirement => {
    const path = /\bpath: *"([^"#]+)"/.exec(options!)?.[1]
    const dev = /\bonly:(?![^\]]{0,100}:prod)/.test(options!)
    // A package from the registry is not the one here, even if it has its name.
    const target =
      path === undefined ? (options!.includes('in_umbrella') ? { key: name } : {}) : { path: resolveFrom(folder, path) }
    return { name: name!, ...target, line: rowAt(index).row + 1, dev }
  })
  const name = valueOf('app')?.slice(1)
  return {
    file,
    name: apps === undefined ? (name ?? '') : undefined,
    description: /^"(.+)"$/.exec(valueOf('description') ?? '')?.[1],
    members:
      apps === undefined
        ? undefined
        : tree.folders.filter((app) => app !== folder && parentOf(app) === resolveFrom(folder, apps)),
    hasOtherMembers: true,
    requirements,
    entries: name ? [childOf(folder, `lib/${name}.ex`)] : [],
  }
}
