import { hasUsualProseName, isMarkedUp, isProse } from '../../code/files/file-kinds.js'
import { roleOf } from '../../code/files/roles.js'
import { conventionFor, isCode } from '../../languages/lookup.js'
import { baseNameOf } from '../../util/paths.js'

const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|ico|pdf)$/i
const DOCS_FOLDER =
  /(?:^|\/)(?:docs?|documentation|changelog(?:\.d)?|changes|news(?:fragments)?|releases?(?:[_-]?notes)?)\//i
const RENDERED_FOLDER = /(?:^|\/)(?:templates?|prompts?|resources|views|emails?)\//
const HOUSEKEEPING_FOLDER =
  /(?:^|\/)(?:\.(?:vscode|idea|husky|changeset|claude|cursor)|ISSUE_TEMPLATE|DISCUSSION_TEMPLATE)\//
const HOUSEKEEPING =
  /^(?:CODEOWNERS|VERSION|CITATION\.cff|\.?renovate(?:rc)?(?:\.json5?)?|\.(?:mailmap|editorconfig|git-blame-ignore-revs|all-contributorsrc|codespellrc|yamllint)|\.?(?:FUNDING|dependabot|labeler|stale|release-drafter|codecov|pre-commit-config|readthedocs|mkdocs|markdownlint|zizmor|typos|_typos|cspell|netlify|vercel)\.(?:ya?ml|jsonc?|toml)|(?:favicon|apple-touch-icon)[\w-]{0,40}\.\w+)$/

/** Prose and its pictures. Text that a program renders or reads, such as a template or a word list, is data. */
export function isDocumentation(path: string): boolean {
  const role = roleOf(path.replace(/^(?:\.\.\/)+/, ''))
  if (isCode(path) || role === 'config' || /(?:requirements|constraints).{0,255}\.txt$/.test(path)) return false
  if (!isProse(path)) return role !== 'fixture' && DOCS_FOLDER.test(path) && PICTURE.test(path)
  if (hasUsualProseName(path) && (role === 'docs' || role === 'changelog' || !baseNameOf(path).includes('.')))
    return true
  if (role === 'fixture')
    return isMarkedUp(path) && /^readme\.\w+$/i.test(baseNameOf(path)) && !/fixture|testdata|sample/.test(path)
  return DOCS_FOLDER.test(path) || (isMarkedUp(path) && !RENDERED_FOLDER.test(path))
}

/** Prose that tools write and mention all the time, such as a `README.md` or a changelog. */
export function isUsualProse(path: string): boolean {
  return hasUsualProseName(path) || roleOf(path) === 'changelog'
}

/** Icons, and settings for editors, linters and the repository's host, which no build or test reads. */
export function isHousekeeping(path: string): boolean {
  const name = baseNameOf(path)
  const isNamed = [HOUSEKEEPING, conventionFor('housekeeping'), conventionFor('linters')].some((names) =>
    names.test(name),
  )
  const isLogo = PICTURE.test(name) && /^(?:\.github\/|[^/]*$)/.test(path)
  return (isNamed || isLogo || HOUSEKEEPING_FOLDER.test(path)) && roleOf(path) !== 'fixture'
}
