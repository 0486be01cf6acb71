import { readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { RepoContextError, systemCodeOf } from '../receipt/errors.js'
import { decodeText } from '../repo/decode.js'
import { MAX_FILE_BYTES } from '../repo/reader.js'
import { CONFIG_FILE, pathWithin, realTarget } from '../repo/root.js'
import type { WorkTree } from '../repo/work-tree.js'
import { parseJsonDocument, type JsonPath, type Problem } from './json-document.js'
import { configSchema, type Config } from './schema.js'
import { nameOf, validateDocument } from './validate.js'

/** Committed config is untrusted, so every path that we might read or write is checked. */
const PATH_KEYS = [
  ...['mapPath', 'workspace.roots', 'workspace.nativeBoundaries', 'commands.fallbackSearchRoots', 'knowledge.path'],
  ...['benchmark.artifactDirectory', 'benchmark.baselinePath', 'usage.artifactPath', 'calibration.feedbackPath'],
]
const PATTERN_KEYS = ['source.ignoredPaths', 'tests.ignore', 'tests.always']

const MOST_LISTED_PROBLEMS = 10

export function readConfig(root: string, workTree: WorkTree | undefined): { config: Config; warnings: string[] } {
  const document = parseJsonDocument(readText(root))
  if (document.syntaxError)
    throw invalid([document.syntaxError], 'It must be JSON; comments and trailing commas are fine.')
  const { value: config, errors, warnings } = validateDocument(document, configSchema)
  if (!config) throw invalid(errors, 'The package has the full form in schema/config.json.')

  const allowed = [root, ...(workTree ? [workTree.gitDir, workTree.commonDir] : [])]
  const leadsOut = (path: string): boolean =>
    !allowed.some((folder) => pathWithin(folder, realTarget(resolve(root, path))) !== undefined)
  // A pattern is only compared with listed paths, so it may name a link or start with a slash, as in `.gitignore`.
  const climbsOut = (pattern: string): boolean => pathWithin(root, join(root, pattern)) === undefined
  const escapes = [
    ...valuesAt(config, PATH_KEYS, 'roots').filter(([, path]) => leadsOut(path)),
    ...valuesAt(config, PATTERN_KEYS, 'ignoredPaths').filter(([, pattern]) => climbsOut(pattern)),
  ].map(([at, path]) => ({ line: document.lineOf(at), message: `${nameOf(at)} leads outside the root: ${path}` }))
  if (escapes.length > 0) throw invalid(escapes, 'Write each path relative to the root, and keep it inside.')
  return { config, warnings: warnings.map(located) }
}

function readText(root: string): string {
  const file = realTarget(join(root, CONFIG_FILE))
  const unreadable = (message: string): RepoContextError =>
    invalid([{ line: 1, message }], 'It must be a readable text file inside the root.')
  if (pathWithin(root, file) === undefined) throw unreadable('it links to a file outside the root')
  const stats = statSync(file)
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw unreadable('it is not a regular file of at most 4 MB')
  let bytes: Buffer
  try {
    bytes = readFileSync(file)
  } catch (error) {
    throw unreadable(`it cannot be read (${systemCodeOf(error) ?? 'unknown cause'})`)
  }
  const decoded = decodeText(bytes)
  if (!decoded) throw unreadable('it holds binary data')
  return decoded.text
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

function located({ line, message }: Problem): string {
  return `${CONFIG_FILE}:${line}: ${message}`
}

function invalid(problems: Problem[], hint: string): RepoContextError {
  const listed = problems
    .toSorted((a, b) => a.line - b.line)
    .slice(0, MOST_LISTED_PROBLEMS)
    .map(located)
  const rest = problems.length > listed.length ? [`… and ${problems.length - listed.length} more`] : []
  return new RepoContextError('invalid_config', [...listed, ...rest].join('\n'), hint)
}
