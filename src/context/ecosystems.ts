/** Languages that call each other, with the files that describe and lint their projects. */
export interface Ecosystem {
  /** Lower case, separated by spaces. */
  extensions: string
  manifest?: RegExp
  linter?: RegExp
  /** A file sees the names of its folder's other files without importing them. */
  sharesFolderScope?: true
}

export const ECOSYSTEMS: readonly Ecosystem[] = [
  {
    extensions: 'js jsx mjs cjs ts tsx mts cts vue svelte',
    manifest: /^(?:package\.json|deno\.jsonc?)$/,
    linter: /^(?:eslint\.config\.\w+|\.eslintrc(?:\.\w+)?|biome\.jsonc?|\.oxlintrc\.json)$/,
  },
  {
    extensions: 'py pyi pyx ipynb',
    manifest: /^(?:pyproject\.toml|setup\.(?:cfg|py))$/,
    linter: /^(?:\.?ruff\.toml|\.flake8|\.?pylintrc)$/,
  },
  { extensions: 'rs', manifest: /^Cargo\.toml$/, linter: /^\.?clippy\.toml$/ },
  { extensions: 'go', manifest: /^go\.mod$/, linter: /^\.golangci\.\w+$/, sharesFolderScope: true },
  {
    extensions: 'java kt kts scala',
    manifest: /^(?:pom\.xml|build\.(?:gradle(?:\.kts)?|sbt))$/,
    linter: /^(?:checkstyle\.xml|detekt\.yml|\.scalafix\.conf)$/,
    sharesFolderScope: true,
  },
  {
    extensions: 'c h cc cpp cxx hh hpp hxx',
    manifest: /^(?:CMakeLists\.txt|meson\.build|configure\.ac)$/,
    linter: /^\.clang-tidy$/,
    sharesFolderScope: true,
  },
  { extensions: 'cs', manifest: /\.csproj$/, sharesFolderScope: true },
  { extensions: 'rb rake', manifest: /\.gemspec$|^Gemfile$/, linter: /^\.rubocop\.yml$/, sharesFolderScope: true },
  {
    extensions: 'php',
    manifest: /^composer\.json$/,
    linter: /^phpstan(?:\.dist)?\.neon(?:\.dist)?$/,
    sharesFolderScope: true,
  },
  { extensions: 'swift', manifest: /^Package\.swift$/, linter: /^\.swiftlint\.yml$/, sharesFolderScope: true },
  { extensions: 'ex exs', manifest: /^mix\.exs$/, linter: /^\.credo\.exs$/, sharesFolderScope: true },
  { extensions: 'hs', manifest: /\.cabal$/, linter: /^\.hlint\.yaml$/, sharesFolderScope: true },
  { extensions: 'lua', manifest: /\.rockspec$/, linter: /^(?:\.luacheckrc|selene\.toml)$/, sharesFolderScope: true },
  { extensions: 'zig', manifest: /^build\.zig$/, sharesFolderScope: true },
  { extensions: 'sh bash bats', linter: /^\.shellcheckrc$/, sharesFolderScope: true },
]

const BY_EXTENSION = new Map(
  ECOSYSTEMS.flatMap((ecosystem) =>
    ecosystem.extensions.split(' ').map((extension) => [extension, ecosystem] as const),
  ),
)

export function ecosystemOf(path: string): Ecosystem | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase())
}

/** The ecosystem that most of the files belong to. */
export function mainEcosystem(paths: readonly string[]): Ecosystem | undefined {
  const counts = new Map<Ecosystem | undefined, number>()
  for (const ecosystem of paths.map(ecosystemOf)) counts.set(ecosystem, (counts.get(ecosystem) ?? 0) + 1)
  const [main] = ECOSYSTEMS.filter((known) => counts.has(known)).sort((a, b) => counts.get(b)! - counts.get(a)!)
  return main
}
