import { ecosystemOf, languageOf, LANGUAGES } from '../../languages/lookup.js'
import type { DependencyRules, InstalledDependent } from '../../languages/shared/dependencies.js'
import type { Language } from '../../languages/shared/language.js'
import { Link, type Group } from '../../languages/shared/links.js'
import { crc32 } from '../../repo/cache/checksum.js'
import { cached } from '../../repo/files/cached.js'
import { groupedBy } from '../../util/collections.js'
import { baseNameOf, holds, parentOf } from '../../util/paths.js'
import type { GraphBuilder } from './builder.js'

/** An import that leads out of the repository. */
interface OutwardImport {
  from: string
  specifier: string
}

/** Links the users of an installed package to the code here that the package needs. */
export async function linkInstalled(graph: GraphBuilder, tests: ReadonlySet<string>): Promise<void> {
  const byLanguage = groupedBy(graph.paths, (path) => languageOf(path)?.name)
  for (const language of LANGUAGES) {
    const paths = byLanguage.get(language.name)
    const rules = paths && (await language.loadDependencyRules?.())
    if (!paths || !rules?.dependents) continue
    const outward = paths.flatMap((from) =>
      graph.importsOf(from).flatMap(({ specifier, targets }) => (targets.length === 0 ? { from, specifier } : [])),
    )
    for (const { name, requiredAt, needs } of await dependentsIn(graph, language, rules, outward)) {
      const keys = new Set(rules.keysOf(name))
      const importers = outward
        .filter(
          ({ from, specifier }) =>
            holds(requiredAt, from) && rules.keysImportedBy(specifier).some((key) => keys.has(key)),
        )
        .map(({ from }) => from)
      // A plugin is loaded without an import, and a crate is used without one.
      const mayUse = (path: string): boolean =>
        graph.homeOf(path) === requiredAt &&
        (tests.has(path) || (graph.roleOf(path) === 'source' && 'workspace' in needs && needs.workspace !== requiredAt))
      const users = importers.length > 0 || rules.bystanders.test(name) ? importers : paths.filter(mayUse)
      for (const user of users) graph.link(user, groupOf(graph, user, needs), Link.installed)
    }
  }
}

async function dependentsIn(
  graph: GraphBuilder,
  { ecosystems = [] }: Language,
  { dependents = [] }: DependencyRules,
  outward: readonly OutwardImport[],
): Promise<InstalledDependent[]> {
  const { snapshot } = graph.input
  const packages = graph.resolverInput.packages.filter((known) => ecosystems.includes(ecosystemOf(known)))
  const found: InstalledDependent[] = []
  for (const path of graph.paths) {
    const find = dependents.find(([name]) => name.test(baseNameOf(path)))?.[1]
    const text = find && graph.homeOf(path) === parentOf(path) ? graph.files.text(path) : undefined
    if (!find || text === undefined) continue
    const own = outward.filter(({ from }) => graph.homeOf(from) === parentOf(path))
    const imported = [...new Set(own.map(({ specifier }) => specifier))].sort()
    // Links are gathered anew after each new import, and a lockfile is slow to parse.
    const key = String(crc32(JSON.stringify([text, imported, packages])))
    const finding = cached(snapshot, `dependents-${crc32(path)}`, key, (files) =>
      find({ path, text, imported }, { root: snapshot.root, files, packages }),
    )
    found.push(...(await finding.catch(() => [])))
  }
  return found
}

function groupOf(graph: GraphBuilder, user: string, needs: InstalledDependent['needs']): Group {
  if ('workspace' in needs) return graph.productAt(needs.workspace)
  const resolve = graph.imports.resolverOf(graph.systemOf(user)!)
  return { key: `imported ${needs.specifier}`, members: () => resolve(user, { ...needs, line: 1 }) }
}
