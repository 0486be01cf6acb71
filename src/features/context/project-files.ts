import { describesPackage, isProse } from '../../code/files/file-kinds.js'
import { conventionFor, languageOf, LANGUAGES } from '../../languages/lookup.js'
import type { Language } from '../../languages/shared/language.js'
import { groupedBy } from '../../util/collections.js'
import { byText, folderOf } from '../../util/paths.js'
import { entryPoints, introductionOf, principalFiles } from './landmarks.js'
import type { FileCandidate, QueryContext } from './query-context.js'

const isReadme = (name: string): boolean => /^readme(?:\.\w+)?$/i.test(name) && isProse(name)

const NAME_LINE = /^\s*"?name"?\s*[:=]/
const DEPENDENCIES = /^\W{0,8}(?:[\w.]+\.)?(?:dependencies|require|install_requires|deps)\b/
const SCRIPTS = /^\W{0,8}(?:scripts|devDependencies|workspaces?)\b/
const MOST_SECTION_LINES = 12

type NameTest = Pick<RegExp, 'test'>

/** The manifest of the package that a file belongs to. */
function nearestManifest(query: QueryContext, path: string, language: Language | undefined): string | undefined {
  const own = above(query, path, manifestOf(language))
  const manifests = own.length > 0 ? own : above(query, path, manifestOf(...LANGUAGES))
  const rivals = manifests.filter((manifest) => folderOf(manifest) === folderOf(manifests[0]!))
  const naming = new RegExp(`${NAME_LINE.source}|${conventionFor('nameLine').source}`)
  return rivals.find((manifest) => lineOf(query, manifest, naming) > 0) ?? rivals[0]
}

/** What a package depends on, or else its scripts. Only an overview has a use for the rest. */
function contentsOf(query: QueryContext, path: string, weight: number): FileCandidate[] {
  const start = lineOf(query, path, DEPENDENCIES) || lineOf(query, path, SCRIPTS) || Number(weight >= 1)
  if (start === 0) return []
  const lines = query.open(path).lines.slice(start, start + MOST_SECTION_LINES)
  const last = lines.findIndex((line) => /^(?:[)\]}],?)?$/.test(line.trim()))
  const ranges = [{ start, end: start + (last < 0 ? lines.length : last + 1), line: start }]
  return [{ path, reasons: ['config_file'], weight: weight / 2, standing: 'listed', shows: 'source', ranges }]
}

/** The config of the linter for a file's own language. */
export function lintConfig(query: QueryContext, path: string): FileCandidate[] {
  const language = languageOf(path)
  const section = conventionFor('lintSection')
  const [config] = above(query, path, language?.files?.linters)
  if (config !== undefined) return atLine(query, config, /rules|extends|select|enable/)
  const withSection = above(query, path, manifestOf(language)).find((found) => lineOf(query, found, section) > 0)
  return withSection === undefined ? [] : atLine(query, withSection, section)
}

/** What to read before planning work near `path`: the README, the manifest and the entry points. */
export function orientation(query: QueryContext, path: string, weight: number): FileCandidate[] {
  const source = query.pathsOf(query.corpus.index.paths.keys(), 'source')
  // Orientation gets the whole weight when nothing else leads the answer.
  const isOverview = weight >= 1
  const language = (isOverview ? undefined : languageOf(path)) ?? mainLanguageOf(source)
  const readme = above(query, path, { test: isReadme })
    .slice(0, 1)
    .map((found): FileCandidate => {
      const ranges = introductionOf(query.open(found).lines)
      return { path: found, reasons: ['landmark'], weight, standing: 'listed', shows: 'source', ranges }
    })
  const manifest = nearestManifest(query, path, language)
  const home = folderOf(manifest ?? '')
  const own = source.filter((file) => (home === '' || file.startsWith(`${home}/`)) && languageOf(file) === language)
  const entries = entryPoints(query, own, weight)
  const others = own.filter((file) => !entries.some((entry) => entry.path === file))
  const contents = manifest === undefined ? [] : contentsOf(query, manifest, weight)
  return [...readme, ...contents, ...entries, ...(isOverview ? principalFiles(query, others) : [])]
}

/** The language that most of the files are in. */
function mainLanguageOf(paths: readonly string[]): Language | undefined {
  const byName = groupedBy(paths, (path) => languageOf(path)?.name)
  const countOf = ({ name }: Language): number => byName.get(name)?.length ?? 0
  // Of two with as many files, one that we know more about says more.
  return LANGUAGES.filter(countOf).sort((a, b) => countOf(b) - countOf(a) || Number(!a.modules) - Number(!b.modules))[0]
}

function manifestOf(...languages: (Language | undefined)[]): NameTest {
  return { test: (name) => languages.some((language) => language && describesPackage(language, name)) }
}

/** The files of such a name in the folders above `path`, nearest first. */
function above(query: QueryContext, path: string, name: NameTest | undefined): string[] {
  if (!name) return []
  return query.corpus.index.paths
    .filter((known) => {
      const cut = known.lastIndexOf('/') + 1
      return (
        cut <= path.length &&
        path.startsWith(known.slice(0, cut)) &&
        name.test(known.slice(cut)) &&
        query.roleOf(known) !== undefined
      )
    })
    .sort(byNearness)
}

function byNearness(a: string, b: string): number {
  return folderOf(b).length - folderOf(a).length || byText(a, b)
}

/** The first line of a file that matches, or 0. */
function lineOf(query: QueryContext, path: string, pattern: RegExp): number {
  return query.open(path).lines.findIndex((text) => pattern.test(text)) + 1
}

function atLine(query: QueryContext, path: string, telling: RegExp): FileCandidate[] {
  const line = lineOf(query, path, telling)
  if (line === 0) return []
  const ranges = [{ start: line, end: line, line }]
  return [{ path, reasons: ['config_file'], weight: 0, standing: 'listed', shows: 'line', ranges }]
}
