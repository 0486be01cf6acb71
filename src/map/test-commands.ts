import type { Config } from '../config/schema.js'
import { shellQuote } from '../receipt/shell.js'
import { entryOf, filled } from '../receipt/template.js'
import { holds, ROOT } from '../repo/folders.js'
import type { Files } from '../repo/remembered.js'
import { runnerOf, usualTestCommand } from '../workspaces/runners.js'
import type { EcosystemId } from '../workspaces/types.js'
import type { Atlas } from './atlas.js'
import type { Domain } from './types.js'

/** What the config says about testing one place. */
export interface Templates {
  /** Undefined where it says nothing. */
  tests: string[] | undefined
  checks: string[]
  /** For `filled`; the selection is empty. */
  values: Record<string, string>
}

export interface Place {
  workspace: string
  domain: string
  path: string
}

export function templatesFor(atlas: Atlas, place: Place, config: Config, files: Pick<Files, 'has'>): Templates {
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
      runner: runner ?? runnerOf(files, ecosystemAt(atlas, place.path)).replace(/ python$/, ''),
      tests: '',
      testModules: '',
    },
  }
}

/** The commands that test a whole domain: the config's, in their order of precedence, else the usual ones. */
export function testCommandsOf(atlas: Atlas, domain: Domain, config: Config, files: Pick<Files, 'has'>): string[] {
  const own = atlas.workspacesIn(domain)
  // A domain inside a workspace is tested as a part of that workspace.
  const parts = domain.boundaries
    .flatMap((boundary) => atlas.territory.placesOf(boundary))
    .filter((path) => !own.some((workspace) => holds(path, workspace.path) || holds(workspace.path, path)))
    .map((path) => ({ id: atlas.workspaceOf(path)?.id ?? domain.id, path }))

  const commands = [...own, ...parts].map(({ id, path }) => {
    const { tests, checks, values } = templatesFor(atlas, { workspace: id, domain: domain.id, path }, config, files)
    const fill = (templates: string[]): string[] => templates.map((template) => filled(template, values))
    return { tests: tests ? fill(tests) : usualCommandsAt(atlas, path, files), checks: fill(checks) }
  })
  return [...new Set([...commands.flatMap(({ tests }) => tests), ...commands.flatMap(({ checks }) => checks)])]
}

function usualCommandsAt(atlas: Atlas, path: string, files: Pick<Files, 'has'>): string[] {
  const [known] = atlas.manifestsAround(path)?.packages ?? []
  const own = known && usualTestCommand(files, known, path)
  const atRoot = atlas.layout.rootPackages.filter(({ ecosystem }) => ecosystem === ecosystemAt(atlas, path))
  return own ? [own] : atRoot.flatMap((root) => usualTestCommand(files, root, ROOT) ?? [])
}

function ecosystemAt(atlas: Atlas, path: string): EcosystemId {
  return (atlas.manifestsAround(path)?.packages[0] ?? atlas.layout.rootPackages[0])?.ecosystem ?? 'npm'
}
