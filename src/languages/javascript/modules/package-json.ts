import { stringOf, stringsOf, tableAt, type Table } from '../../../util/loose-values.js'
import { childOf, resolveFrom } from '../../../util/paths.js'
import type { ManifestReader, ManifestTree, Requirement } from '../../shared/ecosystem.js'
import { foldersMatching, lineOfName, ManifestError, parseJson } from '../../shared/manifest-text.js'

const PNPM_FILE = 'pnpm-workspace.yaml'
const SECTIONS = ['dependencies', 'peerDependencies', 'optionalDependencies', 'devDependencies']

/** npm, yarn, bun and pnpm, which differ only in where they list members. */
export const readPackageJson: ManifestReader = async (tree, folder) => {
  const file = childOf(folder, 'package.json')
  const text = tree.text(file)
  const json = text === undefined ? {} : parseJson(file, text)
  const ofPnpm = await pnpmPatterns(tree, folder)
  const patterns = ofPnpm ?? patternsOf(json)
  if (text === undefined && !patterns) return undefined
  const requirements = requirementsOf(json, text ?? '', folder)
  const scripts = Object.keys(tableAt(json, 'scripts'))
  const entries = [json.source, tableAt(json, 'exports')['.'], json.module, json.main].flatMap(
    (entry) => stringOf(entry) ?? [],
  )
  return {
    file,
    // A file that only sets `type` for its folder is no package.
    name: stringOf(json.name) ?? (requirements.length + scripts.length > 0 ? '' : undefined),
    description: stringOf(json.description),
    members: patterns && foldersMatching(tree.folders, ofPnpm ? childOf(folder, PNPM_FILE) : file, patterns),
    onlyGathers: patterns !== undefined,
    requirements,
    scripts,
    entries: entries.map((entry) => resolveFrom(folder, entry)),
  }
}

function patternsOf(json: Table): string[] | undefined {
  const patterns = stringsOf(Array.isArray(json.workspaces) ? json.workspaces : tableAt(json, 'workspaces').packages)
  return patterns.length > 0 ? patterns : undefined
}

/** Since pnpm 10 the file may hold settings alone. */
async function pnpmPatterns(tree: ManifestTree, folder: string): Promise<string[] | undefined> {
  const file = childOf(folder, PNPM_FILE)
  const text = tree.text(file)
  if (text === undefined) return undefined
  const { value, syntaxError } = (await import('../../../repo/config/yaml-document.js')).parseYamlDocument(text)
  if (syntaxError) throw new ManifestError(file, syntaxError.line, syntaxError.message)
  const patterns = stringsOf(tableAt(value).packages)
  return patterns.length > 0 ? patterns : undefined
}

function requirementsOf(json: Table, text: string, folder: string): Requirement[] {
  return SECTIONS.flatMap((section) =>
    Object.entries(tableAt(json, section)).map(([name, range]) => ({
      name,
      ...targetOf(name, stringOf(range) ?? '', folder),
      line: lineOfName(text, '"', name, '"\\s*:\\s*"'),
      dev:
        section === 'devDependencies' ||
        (section === 'peerDependencies' && tableAt(json, 'peerDependenciesMeta', name).optional === true),
    })),
  )
}

function targetOf(name: string, range: string, folder: string): Pick<Requirement, 'key' | 'path'> {
  const path = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?\/))(.+)/.exec(range)?.[1]
  if (path !== undefined) return { path: resolveFrom(folder, path) }
  // A URL, a git address or an alias for another name comes from outside.
  if (`${range}@`.startsWith(`npm:${name}@`)) return { key: name }
  if (/^(?:npm|https?|git[+\w]*):/.test(range)) return {}
  return { key: /^workspace:(@?[^@]+)@/.exec(range)?.[1] ?? name }
}
