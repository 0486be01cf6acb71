import { baseNameOf } from '../../util/paths.js'

/**
 * What a value without quotes is:
 * - `config`: a literal, to the end of its line.
 * - `shell`: a literal, to the next space.
 * - `code`: an expression, unless it stands in a string or a comment.
 * - `prose` and `translation`: words, unless it looks unlike one.
 */
export type FileKind = 'config' | 'shell' | 'code' | 'prose' | 'translation'

const COPY_OR_TEMPLATE =
  /(?:\.(?:example|sample|template|dist|default|local|bak|old|orig|erb|j2|jinja|tmpl|tpl|tftpl|in)){1,3}~?$|~$/

const TRANSLATION =
  /\.(?:pot?|xlf|xliff|arb|strings|resx|ftl)$|(?:^|\/)(?:locales?|i18n|l10n|intl|translations?|langs?|languages)\/|(?:^|\/)(?:messages|strings|labels|translations?)(?:[._-][\w-]{2,12})?\.(?:json|xml|ya?ml|properties)$|(?:^|\/)(?:en|de|fr|es|it|pt|nl|ja|zh|ko|ru)(?:[_-][a-z]{2,4})?\.(?:json|ya?ml)$/

const CONFIG =
  /\.(?:ya?ml|json[c5]?|toml|ini|cfg|conf|cnf|config|properties|xcconfig|service|socket|timer|container|mk)$|^\.\w{1,20}rc$|\.env(?:[._-]|$)|^env(?:$|[._-](?:example|sample))|^(?:gnu)?makefile$|^(?:credentials|config)$/
const SHELL =
  /\.(?:sh|bash|zsh|ksh|fish|bats|bat|cmd|dockerfile)$|(?:docker|container|proc|just)file(?:\.|$)|^\.(?:bash|zsh|z?profile)/
const PROSE = /\.(?:mdx?|markdown|rst|te?xt|adoc|org|log|http|rest|csv|tsv|xml|patch|diff)$/

/** Text that is from no file, such as a commit message, has an empty path and counts as prose. */
export function fileKindOf(path: string, text: string): FileKind {
  if (path === '') return 'prose'
  const lower = path.toLowerCase()
  if (TRANSLATION.test(lower)) return 'translation'
  const name = baseNameOf(lower).replace(COPY_OR_TEMPLATE, '')
  if (SHELL.test(name)) return 'shell'
  if (CONFIG.test(name)) return 'config'
  if (PROSE.test(name)) return 'prose'
  if (text.startsWith('#!')) return /^#!.{0,60}sh\b/.test(text) ? 'shell' : 'code'
  return name.includes('.', 1) ? 'code' : 'prose'
}
