import picomatch from 'picomatch'
import type { TNode } from 'txml/txml'
import type { Files } from '../../../repo/files/cached.js'
import { memoised } from '../../../util/collections.js'
import { isTooComplex } from '../../../util/glob-limits.js'
import { childOf, upwardFrom } from '../../../util/paths.js'
import { textIn } from '../../shared/ecosystem.js'
import { nodesAt, rootElementOf, textAt } from '../../shared/xml.js'

/** Which of Maven's two plugins takes a class, and the profile that it needs. */
export interface MavenClaim {
  plugin: 'surefire' | 'failsafe'
  profile?: string
}

const USUAL = {
  surefire: ['**/Test*', '**/*Test', '**/*Tests', '**/*TestCase'],
  failsafe: ['**/IT*', '**/*IT', '**/*ITCase'],
}

/** Gives the plugin that takes a class of a module. Null where the poms rule it out, undefined where they do not say. */
export function claimFinder(files: Files): (module: string, name: string) => MavenClaim | null | undefined {
  const pomAt = memoised((folder): TNode[] => {
    const file = childOf(folder, 'pom.xml')
    try {
      return files.has(file) ? [rootElementOf(file, files.text(file) ?? '', 'project')] : []
    } catch {
      // It is reported where manifests are read.
      return []
    }
  })
  const rulesOf = memoised((module) => {
    const poms = upwardFrom(module).flatMap(pomAt)
    const profiles = poms.flatMap((pom) => nodesAt(pom, 'profiles', 'profile'))
    const rules = (['surefire', 'failsafe'] as const).flatMap((plugin) => {
      const uses = (owners: readonly TNode[], ...place: string[]): TNode[] =>
        owners
          .flatMap((owner) => nodesAt(owner, 'build', ...place, 'plugins', 'plugin'))
          .filter((node) => textAt(node, 'artifactId') === `maven-${plugin}-plugin`)
      const always = poms.flatMap((pom) => [...uses([pom]), ...uses([pom], 'pluginManagement')])
      const optional = profiles.filter((profile) => uses([profile]).length > 0)
      return [
        ...(plugin === 'surefire' || uses(poms).length > 0
          ? [{ plugin, profile: undefined, takes: matcherOf(plugin, always) }]
          : []),
        ...optional.map((profile) => ({
          plugin,
          profile: textAt(profile, 'id'),
          takes: matcherOf(plugin, [...uses([profile]), ...always]),
        })),
      ]
    })
    // A parent from outside may set up either plugin, and a suite file may list any class.
    const isOpen =
      poms.length === 0 ||
      nodesAt(poms.at(-1)!, 'parent').length > 0 ||
      upwardFrom(module).some((folder) => textIn(files, folder, 'pom.xml')?.includes('<suiteXmlFile'))
    return { rules: rules.sort((a, b) => Number(a.profile !== undefined) - Number(b.profile !== undefined)), isOpen }
  })
  return (module, name) => {
    const { rules, isOpen } = rulesOf(module)
    const answers = rules.map(({ takes }) => takes(name.replaceAll('.', '/')))
    const rule = rules[answers.indexOf('included')]
    if (rule) return { plugin: rule.plugin, profile: rule.profile }
    if (answers.includes('unknown')) return undefined
    return answers.includes('excluded') || !(isOpen || /(?:\.IT[A-Z]\w*|IT|ITCase)$/.test(name)) ? null : undefined
  }
}

/** The nearest use of a plugin that has a list decides it. Each execution may have lists of its own. */
function matcherOf(
  plugin: MavenClaim['plugin'],
  uses: readonly TNode[],
): (path: string) => 'included' | 'excluded' | 'unknown' | undefined {
  const listOf = (owners: readonly TNode[], tag: string): string[] | undefined =>
    owners
      .map((owner) =>
        nodesAt(owner, 'configuration', `${tag}s`, tag).flatMap((node) => textAt(node)?.match(/[^\s,]+/g) ?? []),
      )
      .find(({ length }) => length > 0)
  const executions = uses.flatMap((use) => nodesAt(use, 'executions', 'execution'))
  const lists = [uses, ...executions.map((execution) => [execution, ...uses])].map((owners) => ({
    includes: listOf(owners, 'include') ?? USUAL[plugin],
    excludes: listOf(owners, 'exclude') ?? [],
  }))
  if (
    lists.some(({ includes, excludes }) =>
      [...includes, ...excludes].some((glob) => /[%!#]|\$\{/.test(glob) || isTooComplex(glob)),
    )
  )
    return () => 'unknown'
  const matches = (globs: readonly string[]): ((path: string) => boolean) =>
    picomatch(
      globs.map(
        (glob) =>
          `**/${glob
            .replace(/\.(?:java|class|kt|\*)$/, '')
            .replaceAll('.', '/')
            .replace(/^\*\*\//, '')}`,
      ),
      { windows: false },
    )
  const matchers = lists.map(({ includes, excludes }) => [matches(includes), matches(excludes)] as const)
  return (path) => {
    const including = matchers.filter(([isIncluded]) => isIncluded(path))
    if (including.length === 0) return undefined
    return including.some(([, isExcluded]) => !isExcluded(path)) ? 'included' : 'excluded'
  }
}
