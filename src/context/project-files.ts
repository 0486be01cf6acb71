import { folderOf } from '../indexing/fields.js'
import type { Reason } from '../retrieval/reasons.js'
import type { Lead, Scene } from './scene.js'

const MANIFEST =
  /^(?:package\.json|deno\.jsonc?|Cargo\.toml|go\.mod|pyproject\.toml|setup\.(?:cfg|py)|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt|zig)|composer\.json|mix\.exs|Package\.swift|CMakeLists\.txt|.+\.(?:gemspec|cabal|csproj|rockspec))$/
const LINT_CONFIG =
  /^(?:eslint\.config\.\w+|\.eslintrc(?:\.\w+)?|biome\.jsonc?|\.?ruff\.toml|\.flake8|\.?pylintrc|\.golangci\.\w+|\.?clippy\.toml|\.rubocop\.yml|phpstan\.neon(?:\.dist)?|\.clang-tidy|\.swiftlint\.yml|\.credo\.exs|\.luacheckrc|\.hlint\.yaml|\.shellcheckrc|checkstyle\.xml|detekt\.yml)$/
const STYLE_CONFIG =
  /^(?:\.pre-commit-config\.yaml|\.prettierrc(?:\.\w+)?|\.?rustfmt\.toml|\.clang-format|\.editorconfig)$/
const README = /^readme(?:\.(?:md|markdown|rst|adoc|txt))?$/i
const ENTRY_POINT =
  /(?:^|\/)(?:(?:main|index|cli|app|server|lib|__main__|__init__|Main|Program)\.\w+|\w+Application\.(?:java|kt))$/

const README_LINES = 24
const MOST_ENTRY_POINTS = 3

/** The manifest of the package that a file belongs to. */
export function nearestManifest(scene: Scene, path: string): Lead[] {
  return nearest(scene, path, MANIFEST).map((manifest) =>
    atLine(scene, manifest, /\bname\b|^module |<artifactId>|^project\(/),
  )
}

export function lintConfig(scene: Scene, path: string): Lead[] {
  const [config] = [...nearest(scene, path, LINT_CONFIG), ...nearest(scene, path, STYLE_CONFIG)]
  return config === undefined ? [] : [atLine(scene, config, /rules|extends|select|enable/)]
}

/** What to read before planning work near `path`: the README, the manifest and the entry points. */
export function orientation(scene: Scene, path: string, weight: number): Lead[] {
  const reasons: Reason[] = ['landmark']
  const readme = nearest(scene, path, README).map((found): Lead => {
    const ranges = [{ start: 1, end: Math.min(README_LINES, scene.open(found).lines.length) }]
    return { path: found, reasons, weight, standing: 'listed', shows: 'source', ranges }
  })
  const manifest = nearestManifest(scene, path)
  const home = folderOf(manifest[0]?.path ?? '')
  const depthOf = (entry: string): number =>
    entry.split('/').filter((part) => !/^(?:src|lib|bin|cmd)$/.test(part)).length
  const entries = scene.corpus.index.paths
    .filter(
      (entry) =>
        (home === '' || entry.startsWith(`${home}/`)) && ENTRY_POINT.test(entry) && scene.roleOf(entry) === 'source',
    )
    .sort((a, b) => depthOf(a) - depthOf(b) || (a < b ? -1 : 1))
  const shallowest = entries.filter((entry) => depthOf(entry) === depthOf(entries[0]!)).slice(0, MOST_ENTRY_POINTS)
  return [
    ...readme,
    ...manifest,
    ...shallowest.map((entry): Lead => ({ path: entry, reasons, weight, standing: 'listed' })),
  ]
}

/** At most one file: that of such a name in the nearest folder above `path`. */
function nearest(scene: Scene, path: string, name: RegExp): string[] {
  const above = scene.corpus.index.paths.filter((known) => {
    const cut = known.lastIndexOf('/') + 1
    return (
      cut <= path.length &&
      path.startsWith(known.slice(0, cut)) &&
      name.test(known.slice(cut)) &&
      scene.roleOf(known) !== undefined
    )
  })
  const isScriptManifest = (known: string): number =>
    Number(known.endsWith('package.json') !== /\.(?:[cm]?[jt]sx?|vue|svelte)$/.test(path))
  return above
    .sort(
      (a, b) =>
        folderOf(b).length - folderOf(a).length || isScriptManifest(a) - isScriptManifest(b) || (a < b ? -1 : 1),
    )
    .slice(0, 1)
}

function atLine(scene: Scene, path: string, telling: RegExp): Lead {
  const { lines } = scene.open(path)
  const line =
    lines.findIndex((text) => telling.test(text)) + 1 || lines.findIndex((text) => /^\s*["\w[]/.test(text)) + 1 || 1
  return {
    path,
    reasons: ['config_file'],
    weight: 0,
    standing: 'listed',
    shows: 'line',
    ranges: [{ start: line, end: line, line }],
  }
}
