import { languageOf, LANGUAGES } from '../../languages/lookup.js'
import type {
  DependencyRules,
  DependencyTree,
  DependentsFinder,
  InstalledDependent,
} from '../../languages/shared/dependencies.js'
import type { Language } from '../../languages/shared/language.js'
import { Link, type Group } from '../../languages/shared/links.js'
import { crc32 } from '../../repo/cache/checksum.js'
import { cached, filesOf, type Files } from '../../repo/files/cached.js'
import { groupedBy } from '../../util/collections.js'
import { baseNameOf, holds, parentOf } from '../../util/paths.js'
import { packagesIn } from '../workspaces/layout.js'
import type { GraphBuilder } from './builder.js'
import type { GraphInput } from './input.js'

/** An import that leads out of the repository. */
export interface OutwardImport {
  from: string
  specifier: string
}

/** Links the users of an installed package to the code here that the package needs. */
export async function linkInstalled(
  graph: GraphBuilder,
  outward: readonly OutwardImport[],
  tests: ReadonlySet<string>,
): Promise<{ unanswered: string[] }> {
  const unanswered: string[] = []
  const byLanguage = groupedBy(outward, ({ from }) => languageOf(from)?.name)
  const present = new Set(graph.paths.map(languageOf))
  for (const language of LANGUAGES.filter((each) => present.has(each))) {
    const rules = await language.loadDependencyRules?.()
    if (!rules?.dependents) continue
    const imports = byLanguage.get(language.name) ?? []
    const byHome = groupedBy(imports, ({ from }) => graph.homeOf(from))
    const found: InstalledDependent[] = []
    for (const path of graph.paths) {
      const find = finderFor(path, rules)
      const text = find && graph.homeOf(path) === parentOf(path) ? graph.files.text(path) : undefined
      if (!find || text === undefined) continue
      const imported = [...new Set(byHome.get(parentOf(path))?.map(({ specifier }) => specifier))].sort()
      // Links are gathered anew after each new import, and a lockfile is slow to parse.
      const key = String(crc32(JSON.stringify([text, imported, graph.resolverInput.packages])))
      await cached(graph.input.snapshot, `dependents-${crc32(path)}`, key, (files) =>
        find({ path, text, imported }, treeOf(graph.input, language, files)),
      ).then(
        (dependents) => found.push(...dependents),
        () => unanswered.push(path),
      )
    }
    if (found.length > 0) linkUsers(graph, found, { language, rules, imports, tests })
  }
  return { unanswered }
}

/** Whether a file that could not tell what is installed can now, as a `go.mod` can once its modules are downloaded. */
export async function answersNow(input: GraphInput, path: string): Promise<boolean> {
  const files = filesOf(input.snapshot)
  for (const language of LANGUAGES) {
    const find = finderFor(path, await language.loadDependencyRules?.())
    if (!find) continue
    try {
      await find({ path, text: files.text(path) ?? '', imported: [] }, treeOf(input, language, files))
      return true
    } catch {
      return false
    }
  }
  return false
}

function finderFor(path: string, rules: DependencyRules | undefined): DependentsFinder | undefined {
  return rules?.dependents?.find(([name]) => name.test(baseNameOf(path)))?.[1]
}

function treeOf({ snapshot, layout }: GraphInput, language: Language, files: Files): DependencyTree {
  return { root: snapshot.root, files, packages: packagesIn(layout, language) }
}

interface Usage {
  language: Language
  rules: DependencyRules
  imports: readonly OutwardImport[]
  tests: ReadonlySet<string>
}

function linkUsers(
  graph: GraphBuilder,
  dependents: readonly InstalledDependent[],
  { language, rules, imports, tests }: Usage,
): void {
  const byKey = groupedBy(
    imports.flatMap(({ from, specifier }) => rules.keysImportedBy(specifier).map((key) => ({ from, key }))),
    ({ key }) => key,
  )
  for (const { name, requiredAt, needs } of dependents) {
    const importers = rules
      .keysOf(name)
      .flatMap((key) => byKey.get(key) ?? [])
      .map(({ from }) => from)
      .filter((from) => holds(requiredAt, from))
    // A plugin is loaded without an import, and a crate is used without one.
    const mayUse = (path: string): boolean =>
      languageOf(path) === language &&
      (tests.has(path) || (graph.roleOf(path) === 'source' && 'workspace' in needs && needs.workspace !== requiredAt))
    const users =
      importers.length > 0 || rules.bystanders.test(name) ? importers : graph.filesAt(requiredAt).filter(mayUse)
    for (const user of new Set(users)) graph.link(user, groupOf(graph, user, needs), Link.installed)
  }
}

function groupOf(graph: GraphBuilder, user: string, needs: InstalledDependent['needs']): Group {
  if ('workspace' in needs) return graph.productAt(needs.workspace)
  const resolve = graph.imports.resolverOf(graph.systemOf(user)!)
  return { key: `imported ${needs.specifier}`, members: () => resolve(user, { ...needs, line: 1 }) }
}
