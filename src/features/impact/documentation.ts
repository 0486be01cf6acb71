import { hasUsualProseName, isMarkedUp, isProse } from '../../code/files/file-kinds.js'
import { roleOf } from '../../code/files/roles.js'
import { isCode } from '../../languages/lookup.js'
import { baseNameOf } from '../../util/paths.js'

const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|ico|pdf)$/i
const DOCS_FOLDER =
  /(?:^|\/)(?:docs?|documentation|changelog(?:\.d)?|changes|news(?:fragments)?|releases?(?:[_-]?notes)?)\//i
const RENDERED_FOLDER = /(?:^|\/)(?:templates?|prompts?|resources|views|emails?)\//
const HOUSEKEEPING =
  /(?:^|\/)(?:\.vscode|\.idea|ISSUE_TEMPLATE|DISCUSSION_TEMPLATE)\/|(?:^|\/)(?:CODEOWNERS|FUNDING\.yml|dependabot\.ya?ml|renovate\.json5?|\.mailmap|\.editorconfig|\.git-blame-ignore-revs)$/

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

/** Settings for editors and for the repository's host, which no build or test reads. */
export function isHousekeeping(path: string): boolean {
  return HOUSEKEEPING.test(path) && roleOf(path) !== 'fixture'
}
