import type { TraitSigns } from '../shared/hints.js'

const CASES = [
  // Macros, as in GoogleTest, Catch2, Boost and Check.
  /^[ \t]*(?:\w{0,20}TEST(?:_[A-Z_]{1,30})?|SCENARIO) ?\(/,
  // Blocks with a description.
  /^[ \t]*(?:\w{1,20}\.)?(?:describe|context|it|test|specify|testWidgets|test_that|scenario|test_expect_success)(?: ?\(| )\s{0,20}["'`A-Z{]/,
  // Functions that are named as tests.
  /^[ \t]*(?:[a-z]{1,10} ){0,3}(?:def|func|function!?|fun|void|sub|proc) [tT]est\w/,
  /^test\w{1,80} ?\(\) ?\{|_test_?\(\) ->/,
  // Attributes and forms that mark a test.
  /^[ \t]*(?:#?\[<?(?:Fact|Theory|Test\w{0,12}|test)\b|@[tT]est\b|\((?:[\w.-]{1,30}[/-])?deftest\b)/,
  /^(?:spec ::|use Test2?::)|^[ \t]*use [\w.]{1,60}Case\b|\bextends \w{0,40}Specification\b/,
]

/** What shows a test in the languages whose imports are not followed. */
export const UNLINKED_SIGNS = {
  cases: new RegExp(CASES.map(({ source }) => source).join('|'), 'm'),
  runs: /assert|\bexpect|\bshould|\bcheck|\bfail|\b(?:diff|cmp|grep -q|exit 1)\b/i,
  program: [' main(', '\nmain(', ' main (', ' Main(', '\nmain ='],
} satisfies TraitSigns
