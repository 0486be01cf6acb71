import type { Config } from '../config/schema.js'
import { shellQuote } from '../receipt/shell.js'
import { entryOf, filled } from '../receipt/template.js'
import { holds, ROOT } from '../repo/folders.js'
import type { Files } from '../repo/remembered.js'
import { runnerOf, usualTestCommand } from '../workspaces/runners.js'
import type { Atlas } from './atlas.js'
import type { Domain } from './types.js'

/** The commands that test a whole domain: the config's, in their order of precedence, else the usual ones. */
export function testCommandsOf(atlas: Atlas, domain: Domain, config: Config, files: Pick<Files, 'has'>): string[] {
  const {
    testsByWorkspace = {},
    testsByDomain = {},
    fallbackTest,
    verificationRules = [],
    runner,
  } = config.commands ?? {}
  const own = atlas.workspacesIn(domain)
  // A domain inside a workspace is tested as a part of that workspace.
  const parts = domain.boundaries
    .flatMap((boundary) => atlas.territory.placesOf(boundary))
    .filter((path) => !own.some((workspace) => holds(path, workspace.path) || holds(workspace.path, path)))
    .map((path) => ({ id: atlas.workspaceOf(path)?.id ?? domain.id, path }))
  const rules = verificationRules
    .filter(({ domains }) => domains.includes(domain.id))
    .flatMap(({ commands }) => commands)

  const commands = [...own, ...parts].map(({ id, path }) => {
    const packages = atlas.manifestsAround(path)?.packages ?? []
    const ecosystem = (packages[0] ?? atlas.layout.rootPackages[0])?.ecosystem ?? 'npm'
    const values: Partial<Record<string, string>> = {
      workspace: shellQuote(id),
      domain: shellQuote(domain.id),
      path: shellQuote(path),
      runner: runner ?? runnerOf(files, ecosystem).replace(/ python$/, ''),
      tests: '',
      testModules: '',
    }
    const fill = (templates: string | string[]): string[] =>
      [templates].flat().map((template) => filled(template, values))
    const configured = entryOf(testsByWorkspace, id) ?? entryOf(testsByDomain, domain.id) ?? fallbackTest
    const usual = (): string[] => {
      const byPackage = packages.slice(0, 1).flatMap((known) => usualTestCommand(files, known, path) ?? [])
      const atRoot = atlas.layout.rootPackages.filter((known) => known.ecosystem === ecosystem)
      return byPackage.length > 0 ? byPackage : atRoot.flatMap((known) => usualTestCommand(files, known, ROOT) ?? [])
    }
    return { tests: configured ? fill(configured) : usual(), checks: fill(rules) }
  })
  return [...new Set([...commands.flatMap(({ tests }) => tests), ...commands.flatMap(({ checks }) => checks)])]
}
