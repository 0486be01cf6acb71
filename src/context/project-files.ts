import { folderOf } from '../indexing/fields.js'
import { byText } from '../repo/folders.js'
import { ecosystemOf, ECOSYSTEMS, mainEcosystem, type Ecosystem } from './ecosystems.js'
import { entryPoints, principalFiles } from './landmarks.js'
import { introductionOf } from './readme.js'
import type { Lead, Scene } from './scene.js'

const README = /^readme(?:\.(?:md|markdown|rst|adoc|txt))?$/i
const STYLE_CONFIG = /^(?:\.pre-commit-config\.yaml|\.editorconfig)$/

/** The line that names a package, and the line where a manifest sets up a linter. */
const NAMING = /^\s*"?name"?\s*[:=]|^module |^(?: {0,2}|\t)<artifactId>|^project\(|Gem::Specification|\bapp: :/
const LINT_SECTION = /^\[(?:tool\.(?:ruff|pylint)|flake8|(?:workspace\.)?lints)\b|"eslintConfig"/

/** The manifest of the package that a file belongs to. */
export function nearestManifest(scene: Scene, path: string, ecosystem = ecosystemOf(path)): Lead[] {
  const own = above(scene, path, ecosystem?.manifest)
  const manifests =
    own.length > 0 ? own : ECOSYSTEMS.flatMap(({ manifest }) => above(scene, path, manifest)).sort(byNearness)
  const rivals = manifests.filter((manifest) => folderOf(manifest) === folderOf(manifests[0]!))
  const chosen = rivals.find((manifest) => lineOf(scene, manifest, NAMING) > 0) ?? rivals[0]
  return chosen === undefined ? [] : [atLine(scene, chosen, NAMING)]
}

/** The config of the linter for a file's own language, else one that holds for every file. */
export function lintConfig(scene: Scene, path: string): Lead[] {
  const { linter, manifest } = ecosystemOf(path) ?? {}
  const [config] = above(scene, path, linter)
  if (config !== undefined) return [atLine(scene, config, /rules|extends|select|enable/)]
  const withSection = above(scene, path, manifest).find((found) => lineOf(scene, found, LINT_SECTION) > 0)
  if (withSection !== undefined) return [atLine(scene, withSection, LINT_SECTION)]
  return above(scene, path, STYLE_CONFIG)
    .slice(0, 1)
    .map((found) => atLine(scene, found, /\bid:|indent/))
}

/** What to read before planning work near `path`: the README, the manifest and the entry points. */
export function orientation(scene: Scene, path: string, weight: number): Lead[] {
  const source = scene.pathsOf(scene.corpus.index.paths.keys(), 'source')
  // Orientation gets the whole weight when nothing else leads the answer.
  const isSurvey = weight >= 1
  const ecosystem: Ecosystem | undefined = (isSurvey ? undefined : ecosystemOf(path)) ?? mainEcosystem(source)
  const readme = above(scene, path, README)
    .slice(0, 1)
    .map((found): Lead => {
      const ranges = introductionOf(scene.open(found).lines)
      return { path: found, reasons: ['landmark'], weight, standing: 'listed', shows: 'source', ranges }
    })
  const manifest = nearestManifest(scene, path, ecosystem)
  const home = folderOf(manifest[0]?.path ?? '')
  const own = source.filter((file) => (home === '' || file.startsWith(`${home}/`)) && ecosystemOf(file) === ecosystem)
  const entries = entryPoints(scene, own, weight)
  const others = own.filter((file) => !entries.some((entry) => entry.path === file))
  return [...readme, ...manifest, ...entries, ...(isSurvey ? principalFiles(scene, others) : [])]
}

/** The files of such a name in the folders above `path`, nearest first. */
function above(scene: Scene, path: string, name: RegExp | undefined): string[] {
  if (!name) return []
  return scene.corpus.index.paths
    .filter((known) => {
      const cut = known.lastIndexOf('/') + 1
      return (
        cut <= path.length &&
        path.startsWith(known.slice(0, cut)) &&
        name.test(known.slice(cut)) &&
        scene.roleOf(known) !== undefined
      )
    })
    .sort(byNearness)
}

function byNearness(a: string, b: string): number {
  return folderOf(b).length - folderOf(a).length || byText(a, b)
}

/** 0 when no line matches. */
function lineOf(scene: Scene, path: string, pattern: RegExp): number {
  return scene.open(path).lines.findIndex((text) => pattern.test(text)) + 1
}

function atLine(scene: Scene, path: string, telling: RegExp): Lead {
  const line =
    lineOf(scene, path, telling) || lineOf(scene, path, /^\s*<artifactId>/) || lineOf(scene, path, /^\s*["\w[]/) || 1
  return {
    path,
    reasons: ['config_file'],
    weight: 0,
    standing: 'listed',
    shows: 'line',
    ranges: [{ start: line, end: line, line }],
  }
}
