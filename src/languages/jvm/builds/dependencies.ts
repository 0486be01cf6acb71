import { parse, type TNode } from 'txml/txml'
import { stringOf, stringsOf, tableAt } from '../../../util/loose-values.js'
import { parentOf } from '../../../util/paths.js'
import { keysDiffering, type DependencyChange, type DependencyRules, type Versions } from '../../shared/dependencies.js'
import { parseToml } from '../../shared/manifest-text.js'

const DESCRIPTION =
  /^(?:name|description|url|inceptionYear|organization|licenses|developers|contributors|mailingLists|scm|issueManagement|ciManagement|distributionManagement|reporting)$/
const SCRIPTS = /\.gradle(?:\.kts)?$|(?:^|\/)(?:buildSrc|build-logic)\//
const CHORE =
  /spotless|ktlint|ktfmt|detekt|checkstyle|google.?java.?format|dokka|javadoc|japicmp|publish|nexus|maven-(?:gpg|release|deploy|site|source)-plugin/i

/** A package here is an entry of Gradle's catalog, and its users are the build scripts that name it. */
export const dependencyRules: DependencyRules = {
  comparers: [
    [/\.versions\.toml$/, compareCatalogs],
    [/^pom\.xml$/, compareProjects],
  ],
  scripts: SCRIPTS,
  bystanders: CHORE,
  keysOf: (name) => (CHORE.test(name) ? [] : [accessorOf(name)]),
  keysImportedBy: () => [],
  keysMentionedIn: (path, text) =>
    SCRIPTS.test(path)
      ? [
          ...text.matchAll(
            /[lL]ibs\.(?:(?:plugins|bundles|versions)\.)?([\w.]+)|\bfind(?:Library|Plugin|Bundle|Version)\(["']([\w.-]+)/g,
          ),
        ].map(([, chain, quoted]) => accessorOf(chain?.replace(/\.(?:get|asProvider|map|orNull)\b.*/, '') ?? quoted!))
      : [],
  descriptionReaders: /pom\.(?:xml|properties)|getImplementation(?:Title|Vendor)/,
}

function accessorOf(alias: string): string {
  return alias.replace(/[-_]/g, '.')
}

function compareCatalogs({ path, ...texts }: Versions): DependencyChange {
  const [before, now] = [parseToml(path, texts.before), parseToml(path, texts.now)]
  const versions = keysDiffering(before.versions, now.versions)
  const changedIn = (section: string, uses: (entry: unknown) => boolean): string[] => [
    ...keysDiffering(before[section], now[section]),
    ...Object.entries(tableAt(now, section)).flatMap(([alias, entry]) => (uses(entry) ? alias : [])),
  ]
  const versionOf = (entry: unknown): string => stringOf(tableAt(entry, 'version').ref) ?? ''
  const artifacts = ['libraries', 'plugins'].flatMap((section) =>
    changedIn(section, (entry) => versions.includes(versionOf(entry))),
  )
  const bundles = changedIn('bundles', (entry) =>
    stringsOf(entry).some((alias) => artifacts.map(accessorOf).includes(accessorOf(alias))),
  )
  // A script can get at an entry only by its name.
  return {
    packages: [...versions, ...artifacts, ...bundles].map((name) => ({
      name,
      requiredAt: parentOf(parentOf(path)),
      isOnlyByName: true,
    })),
  }
}

/** Maven resolves its versions itself, so only what describes or publishes a project is told from the rest. */
function compareProjects({ before, now }: Versions): DependencyChange | undefined {
  const essenceOf = (nodes: readonly (TNode | string)[], depth: number): unknown[] =>
    nodes.flatMap((node): unknown[] => {
      if (typeof node === 'string') return [node.trim()]
      const artifact = node.children.find((child) => typeof child !== 'string' && child.tagName === 'artifactId') as
        TNode | undefined
      const isChore = node.tagName === 'plugin' && CHORE.test(JSON.stringify(artifact?.children ?? ''))
      return isChore || (depth === 1 && DESCRIPTION.test(node.tagName))
        ? []
        : [[node.tagName, node.attributes, essenceOf(node.children, depth + 1)]]
    })
  const [old, fresh] = [before, now].map((text) => JSON.stringify(essenceOf(parse(text), 0)))
  return old === fresh ? { packages: [], isDescribed: true } : undefined
}
