import type { Role } from '../../languages/shared/file-roles.js'

interface Kind {
  role: Role
  /** They ask for the role only in a phrasing of `askingFor`: "test runner" and "config loading" are about source. */
  nouns: string[]
  /** They ask for it anywhere. All are matched against the title in lower case. */
  phrases: RegExp
}

const KINDS: Kind[] = [
  {
    role: 'test',
    nouns: ['test', 'spec', 'test case'],
    phrases: /\b(?:tests|specs)\W*$|\b(?:is|are)\b.{0,200} tested\b|\b(?:flaky|failing|unit|e2e) tests?\b/,
  },
  {
    role: 'docs',
    nouns: ['doc', 'documentation', 'guide', 'tutorial'],
    phrases: /\b(?:docs|documentation|guide|documented)\W*$|^document (?:the|an?|how)\b|\breadme\b|\bin the docs\b/,
  },
  { role: 'changelog', nouns: [], phrases: /\b(?:changelog|release notes)\b/ },
  { role: 'example', nouns: ['example', 'sample', 'demo', 'benchmark'], phrases: /\b(?:example|benchmark)s?\W*$/ },
  {
    role: 'config',
    nouns: ['config', 'config file'],
    phrases:
      /\bconfig\W*$|\b(?:ci|lint|linter|eslint|build|docker|compiler) (?:config|configuration|settings|workflow|pipeline)\b|\b(?:dockerfile|makefile|github actions)\b/,
  },
  { role: 'translation', nouns: [], phrases: /\b(?:translations?|translated strings?) (?:for|of)\b/ },
]

export function askedRoles(title: string): Set<Role> {
  const lower = title.toLowerCase()
  // Compiling these patterns is slow, and most titles hold none of the nouns.
  const asks = ({ nouns, phrases }: Kind): boolean =>
    phrases.test(lower) || nouns.some((noun) => lower.includes(noun) && askingFor(noun).test(lower))
  return new Set(KINDS.filter(asks).map(({ role }) => role))
}

function askingFor(noun: string): RegExp {
  const opening = '(?:the|find|show|which|what|where (?:is|are)|update|add|fix|write|improve)(?: the| an?)? '
  const withSubject = String.raw`(?:${opening})?(?:[\w-]+ )?${noun}s? (?:for|of|on|about|that|which|covers?|covering)`
  const asObject = String.raw`(?:where (?:is|are)|update|add|write)(?: the| an?)? (?:[\w-]+ ){0,2}${noun}s?`
  return new RegExp(String.raw`^\W*(?:${withSubject}|${asObject})\b`)
}
