import { jsonOrUndefined, stringOf, tableAt, type Table } from '../../../util/loose-values.js'
import { baseNameOf, parentOf } from '../../../util/paths.js'
import {
  differencesOf,
  keysDiffering,
  type ChangedPackage,
  type DependencyChange,
  type DependencyRules,
  type DependencyTree,
  type Versions,
} from '../../shared/dependencies.js'
import { lockRules } from '../../shared/lock-graph.js'
import { packageNameOf } from '../modules/module-files.js'
import {
  documentsOf,
  manifestsBelow,
  readBunLock,
  readNpmLock,
  readPnpmLock,
  readYarnLock,
  SECTIONS,
} from './lockfiles.js'

const DESCRIPTION =
  /^(?:version|description|keywords|author|contributors|maintainers|license|homepage|repository|bugs|funding|private|publishConfig|lint-staged|simple-git-hooks|husky|prettier|eslintConfig|commitlint|release)$/
const CHORE = /^(?:lint|format|fmt|prettier|docs?|release|changelog|size|deploy|publish)(?![a-z])/
/** These say which versions may be chosen. The lockfile says which were. */
const POLICY = /^(?:minimumReleaseAge|trustPolicy|auditConfig|updateConfig|allowedDeprecatedVersions)/
const MENTION =
  /(?:((?:resolve|[mM]ock|Actual|[rR]equire|spawn|Sync|execa)\(\s{0,20}["'`]|node_modules\/(?:\.bin\/)?|@jsxImportSource |-environment )|["'`])((?:@[\w.-]{1,100}\/)?\w[\w.-]{0,100})(?=["'`/\s])/g

const locks = lockRules([
  [/^(?:package-lock|npm-shrinkwrap)\.json$/, readNpmLock],
  [/^pnpm-lock\.yaml$/, readPnpmLock],
  [/^yarn\.lock$/, readYarnLock],
  [/^bun\.lock$/, readBunLock],
])

export const dependencyRules: DependencyRules = {
  comparers: [[/^package\.json$/, compareManifests], [/^pnpm-workspace\.yaml$/, compareCatalogs], ...locks.comparers],
  dependents: locks.dependents,
  tools:
    /^(?:@(?:vitest|jest|playwright|swc|swc-node|vitejs)\/.*|@babel\/(?:core|register|runtime|preset-.*|plugin-.*)|@types\/(?:node|jest|mocha|bun)|(?:vitest|vite|jest|babel|karma)(?:-.*)?|mocha|ava|tap|uvu|jasmine|playwright|cypress|typescript|ts-node|ts-jest|tsx|tslib|jsdom|happy-dom|bun|deno)$/,
  bystanders:
    /(?:^|[/@-])(?:eslint|prettier|stylelint|commitlint|markdownlint|oxlint|oxfmt|biomejs|dprint|cspell|changesets|changelog|semantic-release|typedoc|docusaurus|vitepress|storybook|size-limit|manypkg)(?:$|[/-])|^(?:husky|lint-staged|lefthook|simple-git-hooks|knip|publint|release-it|bumpp|np|lerna|xo|standard|jsdoc)$/,
  // Types for `@scope/name` are in `@types/scope__name`.
  keysOf: (name) => [name, name.replace(/^@types\/(\w[\w.-]*?)__/, '@$1/').replace(/^@types\//, '')],
  keysImportedBy: (specifier) => [packageNameOf(specifier.replace(/^npm:/, ''))],
  keysMentionedIn(path, text) {
    const isSettings = /config|rc\b|\.json$/.test(baseNameOf(path))
    // In code, a plain word such as `next` is a package only where it is looked up as one.
    return [...text.matchAll(MENTION)].flatMap(([, lookup, name]) =>
      isSettings || lookup !== undefined || /[@-]/.test(name!) ? name! : [],
    )
  },
  descriptionReaders: /package\.json|\/package["']|npm_package_|read-p(?:kg|ackage)|pkg-types|["']meow["']/,
}

function compareManifests({ path, ...texts }: Versions, { packages }: DependencyTree): DependencyChange | undefined {
  const [before, now] = [tableAt(JSON.parse(texts.before)), tableAt(JSON.parse(texts.now))]
  const keys = keysDiffering(before, now).filter((key) => !SECTIONS.includes(key))
  const called = Object.entries(tableAt(now.scripts))
    .filter(([name]) => !CHORE.test(name))
    .join()
  const isChore = (script: string): boolean => CHORE.test(script) && !called.includes(CHORE.exec(script)![0])
  if (
    !keys.every(
      (key) =>
        DESCRIPTION.test(key) || (key === 'scripts' && keysDiffering(before.scripts, now.scripts).every(isChore)),
    )
  )
    return undefined
  const has = (manifest: Table, name: string): boolean => SECTIONS.some((section) => name in tableAt(manifest, section))
  // A release raises the ranges by which the workspaces require each other.
  const isSibling = (name: string): boolean =>
    packages.some((known) => known.name === name) && has(before, name) && has(now, name)
  const names = SECTIONS.flatMap((section) => keysDiffering(before[section], now[section])).filter(
    (name) => !isSibling(name),
  )
  return {
    packages: names.map((name) => ({ name, requiredAt: parentOf(path), isOnlyByName: !has(before, name) })),
    isDescribed: keys.length > 0,
  }
}

function compareCatalogs(
  { path, before, now }: Versions,
  { files, packages }: DependencyTree,
): DependencyChange | undefined {
  const differences = differencesOf(documentsOf(before)[0], documentsOf(now)[0], () => false).filter(
    ({ at }) => !POLICY.test(at),
  )
  if (!differences.every(({ at }) => /^catalogs?\./.test(at))) return undefined
  const names = new Set(differences.map(({ keys }) => keys.at(-1)!))
  const takenBy = (file: string): ChangedPackage[] => {
    const manifest = jsonOrUndefined(files.text(file) ?? '')
    return SECTIONS.flatMap((section) => Object.entries(tableAt(manifest, section)))
      .filter(([name, range]) => names.has(name) && stringOf(range)?.startsWith('catalog:'))
      .map(([name]) => ({ name, requiredAt: parentOf(file) }))
  }
  return { packages: manifestsBelow(parentOf(path), packages).flatMap(takenBy) }
}
