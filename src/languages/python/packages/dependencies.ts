import { groupedBy } from '../../../util/collections.js'
import { isTable, stringOf, tableAt } from '../../../util/loose-values.js'
import { parentOf, resolveFrom } from '../../../util/paths.js'
import { entryOf } from '../../../util/text.js'
import {
  differencesOf,
  type DependencyChange,
  type DependencyRules,
  type DependencyTree,
  type Versions,
} from '../../shared/dependencies.js'
import { textIn } from '../../shared/ecosystem.js'
import { lockRules, type LockGraph } from '../../shared/lock-graph.js'
import { parseToml } from '../../shared/manifest-text.js'

/** The places in `pyproject.toml` that hold requirements: as lists, and as tables by name. */
const LISTS =
  /^(?:project\.(?:dependencies|optional-dependencies\.[^.]+)|dependency-groups\.[^.]+|tool\.uv\.dev-dependencies)$/
const TABLES = /^tool\.(?:poetry\.(?:(?:dev-|group\.[^.]+\.)?dependencies)|uv\.sources)\.[^.]+$/
const DESCRIPTION =
  /^(?:project|tool\.poetry)\.(?:version|description|readme|license|license-files|authors|maintainers|keywords|classifiers|urls|homepage|repository|documentation)$/
const CHORE =
  /^tool\.(?:ruff|black|isort|mypy|pyright|ty|pylint|flake8|codespell|typos|towncrier|bumpversion|commitizen|gha-update)$/

/** Well-known packages whose module has another name. */
const MODULES: Partial<Record<string, string>> = {
  pyyaml: 'yaml',
  pillow: 'pil',
  beautifulsoup4: 'bs4',
  scikit_learn: 'sklearn',
  attrs: 'attr',
  protobuf: 'google',
  djangorestframework: 'rest_framework',
  setuptools: 'pkg_resources',
}

const normalised = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '_')
const nameIn = (requirement: string): string | undefined =>
  /^[a-z\d][\w.-]*(?=\s*(?:[[(<>=!~;@]|$))/i.exec(requirement)?.[0]

const locks = lockRules([[/^(?:uv|poetry)\.lock$/, readLock]], normalised)

export const dependencyRules: DependencyRules = {
  comparers: [[/^pyproject\.toml$/, compareProjects], ...locks.comparers],
  dependents: locks.dependents,
  tools: /^(?:pytest.*|.*[-_]pytest|python|pluggy|tox.*|nox|nose2?|coverage|cython|hypothesis|anyio)$/i,
  bystanders:
    /^(?:ruff|black|isort|mypy.*|pyright|basedpyright|ty|pylint.*|flake8.*|pre[-_]commit.*|prek|codespell|towncrier|twine|gha[-_]update|zizmor|types[-_].*|.*sphinx.*|mkdocs.*|furo|myst[-_]parser)$/i,
  keysOf(written) {
    const name = normalised(written)
    return [
      name,
      entryOf(MODULES, name) ?? name,
      name.replace(/^py(?:thon_)?|_(?:py|python|binary)$/g, ''),
      name.split('_')[0]!,
    ]
  },
  keysImportedBy: (specifier) => [normalised(specifier.split('.')[0]!)],
  keysMentionedIn: (_, text) => (text.match(/(?<=["'])\w[\w-]{0,100}(?=["'.+:])/g) ?? []).map(normalised),
  descriptionReaders: /importlib[._]metadata|from importlib import[^\n]{0,100}metadata|pkg_resources|pyproject\.toml/,
}

function compareProjects({ path, before, now }: Versions): DependencyChange | undefined {
  const isKnown = (at: string): boolean => [LISTS, TABLES, DESCRIPTION, CHORE].some((place) => place.test(at))
  const differences = differencesOf(parseToml(path, before), parseToml(path, now), isKnown)
  const names = differences.flatMap(({ at, keys, ...values }): (string | undefined)[] => {
    if (TABLES.test(at)) return [keys.at(-1)]
    if (!LISTS.test(at)) return isKnown(at) ? [] : [undefined]
    // An entry that is no requirement includes another group.
    const [old, fresh] = [values.before, values.now].map((list) =>
      [list ?? []].flat().map((each) => stringOf(each) ?? JSON.stringify(each)),
    ) as [string[], string[]]
    return [...old.filter((each) => !fresh.includes(each)), ...fresh.filter((each) => !old.includes(each))].map(nameIn)
  })
  if (names.includes(undefined)) return undefined
  return {
    packages: names.map((name) => ({ name: name!, requiredAt: parentOf(path) })),
    isDescribed: differences.some(({ at }) => DESCRIPTION.test(at)),
  }
}

/** uv lists the project's own packages with their folders. Poetry leaves what they require to the manifest. */
function readLock(text: string, path: string, { files }: DependencyTree): LockGraph {
  const entries = [parseToml(path, text).package ?? []].flat().map((entry) => tableAt(entry))
  const nameOf = (entry: unknown): string => normalised(stringOf(tableAt(entry).name) ?? '')
  const ids = groupedBy([...entries.keys()].map(String), (id) => nameOf(entries[Number(id)]))
  const folderOf = (entry: unknown): string | undefined => {
    const { editable, virtual } = tableAt(entry, 'source')
    return stringOf(editable ?? virtual)
  }
  const installed = new Set(entries.filter((entry) => folderOf(entry) === undefined).map(nameOf))
  const graph: LockGraph = { packages: new Map(), required: [] }
  const require = (folder: string, names: readonly string[]): unknown =>
    graph.required.push(...names.flatMap((name) => (ids.get(name) ?? []).map((id) => ({ folder, name, id }))))
  entries.forEach((entry, id) => {
    const groups = ['optional-dependencies', 'dev-dependencies'].flatMap((key) => Object.values(tableAt(entry, key)))
    const names = isTable(entry.dependencies)
      ? Object.keys(entry.dependencies).map(normalised)
      : [entry.dependencies ?? [], ...groups].flat().map(nameOf)
    const own = folderOf(entry)
    if (own !== undefined) require(resolveFrom(parentOf(path), own), names)
    else
      graph.packages.set(String(id), {
        name: nameOf(entry),
        content: JSON.stringify([entry.version, entry.source]),
        needs: names.flatMap((name) => ids.get(name) ?? []),
        unlocked: names.filter((name) => !installed.has(name)),
      })
  })
  if (graph.required.length === 0)
    require(parentOf(path), (
      textIn(files, parentOf(path), 'pyproject.toml')?.match(/(?<=^|["'])\w[\w.-]*/gm) ?? []
    ).map(normalised))
  return graph
}
