import { ecosystemOf, ECOSYSTEMS } from '../../../languages/lookup.js'
import type { Ecosystem } from '../../../languages/shared/ecosystem.js'
import type { Config } from '../../../repo/config/schema.js'
import type { Files } from '../../../repo/files/cached.js'
import { holds, ROOT } from '../../../util/paths.js'
import { shellQuote } from '../../../util/shell.js'
import { entryOf, filled } from '../../../util/text.js'
import type { Domain } from '../format/types.js'
import type { ResolvedMap } from './resolved-map.js'

/** What the config says about testing one place. */
export interface CommandTemplates {
  /** The templates of the test commands. Undefined where the config has none. */
  tests: string[] | undefined
  checks: string[]
  /** The values of the templates' names. The selection of tests is empty. */
  values: Record<string, string>
}

export interface TestedPart {
  workspace: string
  domain: string
  path: string
}

export function templatesFor(
  resolvedMap: ResolvedMap,
  place: TestedPart,
  config: Config,
  files: Pick<Files, 'has'>,
): CommandTemplates {
  const {
    testsByWorkspace = {},
    testsByDomain = {},
    fallbackTest,
    verificationRules = [],
    runner,
  } = config.commands ?? {}
  const tests = entryOf(testsByWorkspace, place.workspace) ?? entryOf(testsByDomain, place.domain) ?? fallbackTest
  return {
    tests: tests === undefined ? undefined : [tests].flat(),
    checks: verificationRules
      .filter(({ domains }) => domains.includes(place.domain))
      .flatMap(({ commands }) => commands),
    values: {
      workspace: shellQuote(place.workspace),
      domain: shellQuote(place.domain),
      path: shellQuote(place.path),
      runner: runner ?? ecosystemAt(resolvedMap, place.path).runnerIn(files),
      tests: '',
      testModules: '',
    },
  }
}

/** The commands that test a whole domain: the config's, in their order of precedence, else the usual ones. */
export function testCommandsOf(resolvedMap: ResolvedMap, domain: Domain, config: Config, files: Files): string[] {
  const own = resolvedMap.workspacesIn(domain)
  // A domain inside a workspace is tested as a part of that workspace.
  const parts = domain.boundaries
    .flatMap((boundary) => resolvedMap.domainIndex.placesOf(boundary))
    .filter((path) => !own.some((workspace) => holds(path, workspace.path) || holds(workspace.path, path)))
    .map((path) => ({ id: resolvedMap.workspaceOf(path)?.id ?? domain.id, path }))

  const commands = [...own, ...parts].map(({ id, path }) => {
    const { tests, checks, values } = templatesFor(
      resolvedMap,
      { workspace: id, domain: domain.id, path },
      config,
      files,
    )
    const fill = (templates: string[]): string[] => templates.map((template) => filled(template, values))
    return { tests: tests ? fill(tests) : usualCommandsAt(resolvedMap, path, files), checks: fill(checks) }
  })
  return [...new Set([...commands.flatMap(({ tests }) => tests), ...commands.flatMap(({ checks }) => checks)])]
}

function usualCommandsAt(resolvedMap: ResolvedMap, path: string, files: Files): string[] {
  const [known] = resolvedMap.manifestsAround(path)?.packages ?? []
  const own = known && ecosystemOf(known).testCommand(files, known, path)
  const atRoot = resolvedMap.layout.rootPackages.filter(
    ({ ecosystem }) => ecosystem === ecosystemAt(resolvedMap, path).id,
  )
  return own ? [own] : atRoot.flatMap((root) => ecosystemOf(root).testCommand(files, root, ROOT) ?? [])
}

function ecosystemAt(resolvedMap: ResolvedMap, path: string): Ecosystem {
  const known = resolvedMap.manifestsAround(path)?.packages[0] ?? resolvedMap.layout.rootPackages[0]
  return known ? ecosystemOf(known) : ECOSYSTEMS.find(({ isAssumed }) => isAssumed)!
}
