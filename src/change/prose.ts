import { roleOf } from '../indexing/roles.js'
import { isCode } from '../languages/index.js'
import { baseNameOf } from '../repo/folders.js'

const USUAL_NAME =
  /^(?:readme|change(?:log|s)|history|news|licen[cs]e|copying|notice|authors|contribut(?:ing|ors)|code_of_conduct|security|maintainers|agents|claude)(?:[._-][\w.-]*)?$/i
const MARKED_UP = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|rdoc|org|tex|pod|[1-8])$/i
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|ico|pdf)$/i
const DOCS_FOLDER =
  /(?:^|\/)(?:docs?|documentation|changelog(?:\.d)?|changes|news(?:fragments)?|releases?(?:[_-]?notes)?)\//i
const RENDERED_FOLDER = /(?:^|\/)(?:templates?|prompts?|resources|views|emails?)\//
const HOUSEKEEPING =
  /(?:^|\/)(?:\.vscode|\.idea|ISSUE_TEMPLATE|DISCUSSION_TEMPLATE)\/|(?:^|\/)(?:CODEOWNERS|FUNDING\.yml|dependabot\.ya?ml|renovate\.json5?|\.mailmap|\.editorconfig|\.git-blame-ignore-revs)$/

/** Text that a program renders or reads, such as a template or a word list, is data. */
export function isProse(path: string): boolean {
  const role = roleOf(path.replace(/^(?:\.\.\/)+/, ''))
  const name = baseNameOf(path)
  if (isCode(path) || role === 'config' || /(?:requirements|constraints).{0,255}\.txt$/.test(path)) return false
  if (USUAL_NAME.test(name) && (role === 'docs' || role === 'changelog' || !name.includes('.'))) return true
  if (role === 'fixture') return /^readme\.md$/i.test(name) && !/fixture|testdata|sample/.test(path)
  if (MARKED_UP.test(path)) return !RENDERED_FOLDER.test(path) || DOCS_FOLDER.test(path)
  return DOCS_FOLDER.test(path) && (path.endsWith('.txt') || PICTURE.test(path) || role === 'changelog')
}

/** Such as a `README.md` or a changelog, which tools write and mention all the time. */
export function isUsualProse(path: string): boolean {
  return USUAL_NAME.test(baseNameOf(path)) || roleOf(path) === 'changelog'
}

/** Settings for editors and for the repository's host, which no build or test reads. */
export function isHousekeeping(path: string): boolean {
  return HOUSEKEEPING.test(path) && roleOf(path) !== 'fixture'
}
