import { ecosystemOf, exampleLanguageOf, languageOf, LANGUAGES } from '../../../languages/lookup.js'
import type { Language } from '../../../languages/shared/language.js'
import type { RunnerInput, RunnerModule } from '../../../languages/shared/runner.js'
import type { Config } from '../../../repo/config/schema.js'
import { filesOf } from '../../../repo/files/cached.js'
import { memoised } from '../../../util/collections.js'
import type { ChangeContext } from '../../impact/change-context.js'
import type { ResolvedMap } from '../../map/model/resolved-map.js'

/** What the test commands are made from. */
export interface Project extends RunnerInput {
  resolvedMap: ResolvedMap
  config: Config
  runners: ReadonlyMap<Language | undefined, RunnerModule>
  /** The language whose runner takes a test. That of a document is the one whose examples it holds. */
  languageOf: (test: string) => Language | undefined
}

export async function loadProject(context: ChangeContext, config: Config): Promise<Project> {
  const { snapshot, index, links } = context
  const { resolvedMap } = context.parts
  const files = filesOf(snapshot)
  const tests = new Set([...links.columns.tests].map((node) => links.paths[node]!))
  const languageOfTest = (test: string): Language | undefined => languageOf(test) ?? exampleLanguageOf(test)
  const tested = new Set([...tests].map(languageOfTest))
  // A package's scripts may run the tests of any language.
  const { workspaces, rootPackages } = resolvedMap.layout
  const used = new Set([...rootPackages, ...workspaces.flatMap(({ packages }) => packages)].map(ecosystemOf))
  const isPresent = (language: Language): boolean =>
    tested.has(language) ||
    // The command may be one for another language than the tests'.
    config.commands?.fallbackTest !== undefined ||
    language.ecosystems?.some((ecosystem) => used.has(ecosystem)) === true
  const runners = new Map<Language, RunnerModule>()
  for (const language of LANGUAGES.filter(isPresent))
    if (language.tests?.loadRunner) runners.set(language, await language.tests.loadRunner())
  const imports = await context.importGraph()
  return {
    resolvedMap,
    config,
    runners,
    languageOf: languageOfTest,
    files: { has: (path) => snapshot.listing.has(path), text: memoised((path) => files.text(path)) },
    paths: links.paths,
    packagesAt: (folder) => resolvedMap.manifestsAt(folder)?.packages,
    configuredRunner: config.commands?.runner,
    importsOf: (path) => index.fact('imports', path),
    importedBy: (path) => imports.importsOf(path).flatMap(({ targets }) => targets),
    hintsOf: (path) => index.fact('hints', path),
    isTest: (path) => tests.has(path),
  }
}
