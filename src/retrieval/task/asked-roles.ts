import type { Role } from '../../indexing/roles.js'

/**
 * Phrasings that ask for a kind of file. The bare word is not enough: "test runner" and "config loading"
 * are about source code.
 */
const asking = (noun: string): RegExp =>
  new RegExp(
    [
      String.raw`^\W*(?:(?:the|find|show|which|what|where (?:is|are)|update|add|fix|write|improve)(?: the| an?)? )?(?:[\w-]+ )?(?:${noun}) (?:for|of|on|about|that|which|covers?|covering)\b`,
      String.raw`^\W*(?:where (?:is|are)|update|add|write)(?: the| an?)? (?:[\w-]+ ){0,2}(?:${noun})\b`,
    ].join('|'),
    'i',
  )

const ASKS: [Role, RegExp[]][] = [
  [
    'test',
    [
      asking('tests?|specs?|test cases?'),
      /\b(?:tests|specs)\W*$|\b(?:is|are)\b.* tested\b|\b(?:flaky|failing|unit|e2e) tests?\b/i,
    ],
  ],
  [
    'docs',
    [
      asking('docs?|documentation|guides?|tutorials?'),
      /\b(?:docs|documentation|guide|documented)\W*$|\breadme\b|\bin the docs\b/i,
    ],
  ],
  ['changelog', [/\b(?:changelog|release notes)\b/i]],
  ['example', [asking('examples?|samples?|demos?|benchmarks?'), /\b(?:examples?|benchmarks?)\W*$/i]],
  [
    'config',
    [
      asking('config|config file'),
      /\bconfig\W*$|\b(?:ci|lint|linter|eslint|build|docker|compiler) (?:config|configuration|settings|workflow|pipeline)\b|\b(?:dockerfile|makefile|github actions)\b/i,
    ],
  ],
  ['translation', [/\b(?:translations?|translated strings?) (?:for|of)\b/i]],
]

export function askedRoles(title: string): Set<Role> {
  return new Set(ASKS.filter(([, patterns]) => patterns.some((pattern) => pattern.test(title))).map(([role]) => role))
}
