import { LANGUAGES } from '../../languages/lookup.js'
import type { Language } from '../../languages/shared/language.js'
import type { RunnerInput, RunnerModule } from '../../languages/shared/runner.js'
import type { Config } from '../../repo/config/schema.js'
import { filesOf } from '../../repo/files/cached.js'
import { memoised } from '../../util/collections.js'
import type { ChangeContext } from '../impact/change-context.js'
import type { ResolvedMap } from '../map/model/resolved-map.js'

/** What the test commands are made from. */
export interface Project extends RunnerInput {
  resolvedMap: ResolvedMap
  config: Config
  runners: ReadonlyMap<Language | undefined, RunnerModule>
}

export async function loadProject(
  { snapshot, index, parts: { resolvedMap } }: ChangeContext,
  config: Config,
): Promise<Project> {
  const files = filesOf(snapshot)
  const runners = new Map<Language, RunnerModule>()
  for (const language of LANGUAGES)
    if (language.tests?.loadRunner) runners.set(language, await language.tests.loadRunner())
  return {
    resolvedMap,
    config,
    runners,
    files: { has: (path) => snapshot.listing.files.has(path), text: memoised((path) => files.text(path)) },
    packagesAt: (folder) => resolvedMap.manifestsAt(folder)?.packages,
    configuredRunner: config.commands?.runner,
    importsOf: (path) => index.fact('imports', path),
    filesWith: (trait) => index.pathsWith('hints').filter((path) => index.fact('hints', path).traits.includes(trait)),
  }
}
