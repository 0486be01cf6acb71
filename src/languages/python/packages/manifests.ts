import { stringOf, stringsOf, tableAt, type Table } from '../../../util/loose-values.js'
import { childOf, resolveFrom } from '../../../util/paths.js'
import type { Manifest, ManifestReader, ManifestTree, Requirement } from '../../shared/ecosystem.js'
import { foldersMatching, lineOfName, parseToml } from '../../shared/manifest-text.js'

/** The ways to describe a package, newest first. */
const READERS = { 'pyproject.toml': readPyproject, 'setup.cfg': readSetupConfig, 'setup.py': readSetupScript }

export const readPythonManifests: ManifestReader = (tree, folder) => {
  const manifests = Object.entries(READERS).flatMap(([name, read]): Manifest[] => {
    const file = childOf(folder, name)
    const text = tree.text(file)
    return text === undefined ? [] : [{ file, ...read(text, folder, tree) }]
  })
  const main = manifests.find(({ name }) => name) ?? manifests.find(({ name }) => name === '') ?? manifests[0]
  return main && { ...main, keys: main.name ? [keyOf(main.name)] : [], members: manifests[0]!.members }
}

type Reading = Omit<Manifest, 'file'>

/** Names that differ in case or punctuation are one name. */
function keyOf(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-')
}

function required(text: string, specifications: readonly string[], dev = false): Requirement[] {
  return specifications
    .flatMap((specification) => /^\s*([A-Za-z0-9][\w.-]*)/.exec(specification)?.[1] ?? [])
    .map((name) => ({ name, key: keyOf(name), line: lineOfName(text, `["']|^\\s*`, name, '(?![\\w.-])'), dev }))
}

function readPyproject(text: string, folder: string, tree: ManifestTree): Reading {
  const toml = parseToml(childOf(folder, 'pyproject.toml'), text)
  const project = tableAt(toml, 'project')
  const poetry = tableAt(toml, 'tool', 'poetry')
  const uv = tableAt(toml, 'tool', 'uv')
  const listed = (table: Table): string[] => Object.values(table).flatMap(stringsOf)
  const poetryMain = tableAt(poetry, 'dependencies')
  const poetryDev = Object.values(tableAt(poetry, 'group'))
    .map((group) => tableAt(group, 'dependencies'))
    .reduce((all, group) => ({ ...all, ...group }), tableAt(poetry, 'dev-dependencies'))
  const sources = { ...poetryDev, ...poetryMain, ...tableAt(uv, 'sources') }
  const main = [...stringsOf(project.dependencies), ...Object.keys(poetryMain)]
  const extras = listed(tableAt(project, 'optional-dependencies'))
  const dev = [...listed(tableAt(toml, 'dependency-groups')), ...stringsOf(uv['dev-dependencies'])]
  const { members, exclude } = tableAt(uv, 'workspace')
  const patterns = [...stringsOf(members), ...stringsOf(exclude).map((pattern) => `!${pattern}`)]
  return {
    name: stringOf(project.name ?? poetry.name),
    description: stringOf(project.description ?? poetry.description),
    members:
      members === undefined ? undefined : foldersMatching(tree.folders, childOf(folder, 'pyproject.toml'), patterns),
    requirements: [
      ...required(text, main),
      ...required(text, [...extras, ...dev, ...Object.keys(poetryDev)], true),
    ].map((requirement) => {
      const path = stringOf(tableAt(sources, requirement.name).path)
      return path === undefined ? requirement : { ...requirement, path: resolveFrom(folder, path) }
    }),
  }
}

function readSetupConfig(text: string): Reading {
  const sectionOf = (name: string): string => text.split(/^\[/m).find((part) => part.startsWith(`${name}]`)) ?? ''
  const valueOf = (section: string, key: string): string | undefined =>
    new RegExp(`^${key} *[=:](.*(?:\\n[ \\t].*)*)`, 'm').exec(sectionOf(section))?.[1]!.trim()
  return {
    name: valueOf('metadata', 'name'),
    description: valueOf('metadata', 'description'),
    requirements: required(text, valueOf('options', 'install_requires')?.split('\n') ?? []),
  }
}

/** The script is never run, so only what it gives as literals is known. */
function readSetupScript(text: string): Reading {
  const call = /\bsetup\([^]*/.exec(text)?.[0]
  if (call === undefined || !/\b(?:setuptools|distutils)\b/.test(text)) return { requirements: [] }
  const literal = (key: string): string | undefined => new RegExp(`\\b${key}\\s*=\\s*(["'])(.+?)\\1`).exec(call)?.[2]
  const list = /\binstall_requires\s*=\s*\[((?:"[^"]*"|'[^']*'|[^\]"'])*)/.exec(call)?.[1] ?? ''
  const specifications = [...list.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single!)
  return {
    name: literal('name') ?? '',
    description: literal('description'),
    requirements: required(text, specifications),
  }
}
