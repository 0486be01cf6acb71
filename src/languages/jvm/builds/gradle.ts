import { lineAt } from '../../../util/lines.js'
import { baseNameOf, childOf, resolveFrom, upwardFrom } from '../../../util/paths.js'
import type { ManifestReader, ManifestTree, Requirement } from '../../shared/ecosystem.js'

const SETTINGS = ['settings.gradle.kts', 'settings.gradle']
const BUILDS = ['build.gradle.kts', 'build.gradle']

const STRING_OR_COMMENT = /(?<!\\)("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\/\/.*|\/\*[^]*?\*\/|(\/\*[^]*)/g
const INCLUDE = /\binclude\b[\s(]*((?:["'][^"'\n]+["']\s*,\s*)*["'][^"'\n]+["'])/g
const COMPUTED_INCLUDE = /\binclude\b[\s(]+(?:[\w*]|"[^"\n]*\$)/
const PROJECT_FOLDER = /project\(["']([^"']+)["']\)\.projectDir\s*=[^"'\n]*["'](?:\$\{?\w+\}?\/)?([^"']+)["']/g
const PROJECT = /\b(\w+)[\s(]+(?:\w+\()?(?:project\(\s*(?:path\s*[:=]\s*)?["'](:[^"']*)["']|projects\.([\w.]+))/g
const ARTIFACT = /["'][\w.-]+:([\w.-]+)(?::[^"'\n]*)?["']/g

interface Script {
  file: string
  /** The script without its comments, and with its lines where they were. */
  code: string
}

/** Build scripts are programs and are never run, so only literal `include` and `project` calls are followed. */
export const readGradleBuild: ManifestReader = (tree, folder) => {
  const home = upwardFrom(folder).find((above) => scriptOf(tree, above, SETTINGS)) ?? folder
  const settings = scriptOf(tree, home, SETTINGS)
  const projects = projectsOf(settings?.code ?? '', home)
  const build = scriptOf(tree, folder, [...BUILDS, ...BUILDS.map((name) => name.replace('build', baseNameOf(folder)))])
  const [projectPath] = [...projects].find(([, path]) => path === folder) ?? []
  if (!build && !(settings && projectPath !== undefined && tree.has(folder))) return undefined
  const code = build?.code ?? ''
  const builds = [...(settings?.code ?? '').matchAll(/\bincludeBuild[\s(]+["']([^"']+)/g)]
  const members = [...projects.values(), ...builds.map(([, path]) => resolveFrom(home, path!))]
  const hasOtherMembers = COMPUTED_INCLUDE.test(settings?.code ?? '')
  const gathers = folder === home && (projects.size > 1 || hasOtherMembers)
  return {
    file: (build ?? settings)!.file,
    name:
      folder === home
        ? (/\brootProject\.name\s*=\s*["']([^"']+)/.exec(settings?.code ?? '')?.[1] ?? '')
        : (projectPath?.slice(1) ?? ''),
    keys: [`:${baseNameOf(folder)}`],
    hasOtherMembers,
    description: /^description\s*(?:=\s*)?(["'])([^$\n]+?)\1/m.exec(code)?.[2],
    members: gathers ? members.filter((member) => member !== folder) : undefined,
    onlyGathers: gathers && !tree.has(childOf(folder, 'src')),
    requirements: requirementsOf(code, projects),
  }
}

function scriptOf(tree: ManifestTree, folder: string, names: readonly string[]): Script | undefined {
  const file = names.map((name) => childOf(folder, name)).find((path) => tree.text(path) !== undefined)
  if (file === undefined) return undefined
  const keep = (found: string, literal?: string, unclosed?: string): string =>
    literal ?? unclosed ?? found.replace(/.+/g, '')
  return { file, code: tree.text(file)!.replace(STRING_OR_COMMENT, keep) }
}

/** The folder of each project, by its path such as `:services:api`. */
function projectsOf(settings: string, home: string): Map<string, string> {
  const absolute = (path: string): string => path.replace(/^:?/, ':')
  const projects = new Map([[':', home]])
  for (const [, list] of settings.matchAll(INCLUDE))
    for (const [, path] of list!.matchAll(/["']([^"']+)["']/g))
      projects.set(absolute(path!), resolveFrom(home, `.${absolute(path!).replaceAll(':', '/')}`))
  for (const [, path, folder] of settings.matchAll(PROJECT_FOLDER))
    projects.set(absolute(path!), resolveFrom(home, folder!))
  return projects
}

function requirementsOf(code: string, projects: ReadonlyMap<string, string>): Requirement[] {
  // `projects.dataStore` stands for `:data-store`.
  const accessorOf = (path: string): string =>
    path
      .slice(1)
      .replaceAll(':', '.')
      .replace(/[-_](.)/g, (_, letter: string) => letter.toUpperCase())
  const own = [...code.matchAll(PROJECT)].map((match): Requirement => {
    const [, configuration = '', written, accessor] = match
    const name = written ?? [...projects.keys()].find((path) => accessorOf(path) === accessor) ?? ''
    // A project that a script includes is known only by its folder's name.
    return {
      name,
      key: name.slice(name.lastIndexOf(':')),
      path: projects.get(name),
      line: lineAt(code, match.index),
      dev: /test/i.test(configuration),
    }
  })
  return [...own, ...[...code.matchAll(ARTIFACT)].map(([, name]) => ({ name: name!, line: 1, dev: false }))]
}
