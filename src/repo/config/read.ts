import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { InvalidError } from '../../output/problems.js'
import { isTooComplex, SIMPLER_GLOBS } from '../../util/glob-limits.js'
import type { WorkTree } from '../git/work-tree.js'
import { withoutFetching } from '../location/installed.js'
import { CONFIG_FILE, pathWithin, realTarget } from '../location/root.js'
import { readDocumentFile } from './document-file.js'
import type { JsonPath } from './json-document.js'
import type { LoadedConfig } from './load.js'
import { errorAt } from './problems.js'
import { configSchema, type Config } from './schema.js'
import { nameOf, outsideRootProblem } from './validate.js'

/** Committed config is untrusted, so every path that we might read or write is checked. */
const PATH_KEYS = [
  ...['mapPath', 'workspace.roots', 'workspace.nativeBoundaries', 'commands.fallbackSearchRoots', 'knowledge.path'],
  ...['benchmark.artifactDirectory', 'benchmark.baselinePath', 'usage.artifactPath', 'calibration.feedbackPath'],
]
const PATTERN_KEYS = ['source.ignoredPaths', 'tests.ignore', 'tests.always']

const HINT = `No command runs until ${CONFIG_FILE} is corrected.`

export function readConfig(root: string, workTree: WorkTree | undefined): LoadedConfig {
  const {
    value: config,
    text,
    problems,
    placeOf,
  } = readDocumentFile(root, CONFIG_FILE, configSchema, 'schema/config.json')
  if (!config) throw new InvalidError('invalid_config', problems, HINT)

  const allowed = [root, ...(workTree ? [workTree.gitDir, workTree.commonDir] : [])]
  const leadsOut = (path: string): boolean =>
    !allowed.some((folder) => pathWithin(folder, realTarget(resolve(root, path))) !== undefined)
  // A pattern is only compared with listed paths, so it may name a link or start with a slash, as in `.gitignore`.
  const climbsOut = (pattern: string): boolean => pathWithin(root, join(root, pattern)) === undefined
  const ruled = (config.tests?.rules ?? []).flatMap((rule, at) =>
    (['paths', 'tests'] as const).flatMap((key) =>
      rule[key].map((pattern, place): [JsonPath, string] => [['tests', 'rules', at, key, place], pattern]),
    ),
  )
  const patterns = [...valuesAt(config, PATTERN_KEYS, 'ignoredPaths'), ...ruled]
  const escapes = [
    ...valuesAt(config, PATH_KEYS, 'roots').filter(([, path]) => leadsOut(path)),
    ...patterns.filter(([, pattern]) => climbsOut(pattern)),
  ].map(([at, path]) => outsideRootProblem(placeOf(at), at, path))
  // It would match nothing, and so hide nothing.
  const tooComplex = patterns
    .filter(([, pattern]) => isTooComplex(pattern) && !existsSync(join(root, pattern)))
    .map(([at]) => errorAt('schema', placeOf(at), `${nameOf(at)} is too complex a glob`, SIMPLER_GLOBS))
  const errors = [...escapes, ...tooComplex]
  if (errors.length > 0) throw new InvalidError('invalid_config', [...problems, ...errors], HINT)
  // These are printed for an agent to run, and written into skills.
  for (const key of ['invocation', 'mapCheck', 'mapInspect'] as const)
    if (config.commands?.[key]) config.commands[key] = withoutFetching(config.commands[key])
  return { config, text, problems, placeOf }
}

/** The strings under the dotted keys, and under one key of every profile, each with its place. */
function valuesAt(config: Config, keys: readonly string[], profileKey: string): [JsonPath, string][] {
  const profiles = Object.keys(config.search?.profiles ?? {}).map((name) => ['search', 'profiles', name, profileKey])
  return [...keys.map((key) => key.split('.')), ...profiles].flatMap((at): [JsonPath, string][] => {
    const value = at.reduce<unknown>((parent, key) => (parent as Record<string, unknown> | undefined)?.[key], config)
    if (Array.isArray(value)) return value.map((path: string, position) => [[...at, position], path])
    return typeof value === 'string' ? [[at, value]] : []
  })
}
