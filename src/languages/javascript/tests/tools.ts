import { asOperand } from '../../../util/shell.js'
import { escapeRegExp } from '../../../util/text.js'
import {
  jestScope,
  listedScope,
  mochaScope,
  playwrightScope,
  vitestScope,
  type Invocation,
  type TestScope,
} from './scopes.js'

/** One runner of JavaScript tests. */
export interface TestTool {
  /** The words that start it where no script does. */
  command: string[]
  /** Matches the word in a script that starts it. */
  program: RegExp
  /** A word that has to follow, where the program also does other things. */
  mark?: RegExp
  /** Matches a specifier that only its tests import. */
  imported?: RegExp
  /** Matches the text of a test that needs this runtime. */
  global?: RegExp
  dependency?: string
  /** Its default configs, in the order in which it looks, and the names of all that are written for it. */
  configs: string[]
  anyConfig?: RegExp
  /** The key of `package.json` that may hold its config. */
  manifestKey?: string
  /** The options that take the next word. */
  valued: RegExp
  /** The options that wait for a person, or choose tests by another rule. */
  dropped?: RegExp
  scopeOf(invocation: Invocation): TestScope
  /** It fails on a file that holds no test, so each that it takes is one. */
  isStrict?: true
  /** It runs a file that it is given, whatever its config says. */
  takesAnyFile?: true
  /** The arguments for these tests. */
  select(tests: readonly string[]): string[]
  /** An option with an optional value would swallow a list that followed it. */
  isListFirst?: true
  /** Lets it pass where its config takes none of the tests. */
  tolerance?: string
  /** Lifts its least coverage, which a part of the tests cannot reach. */
  withoutThresholds?: string
}

const scripts = (stem: string): string[] =>
  ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((ending) => `${stem}.${ending}`)
const asFiles = (tests: readonly string[]): string[] => tests.map(asOperand)
/** To Bun, a path without `./` is a filter on the names of files. */
const asPaths = (tests: readonly string[]): string[] => tests.map((test) => `./${test}`)

export const VITEST: TestTool = {
  command: ['vitest', 'run'],
  program: /(?:^|\/)vitest(?:\.mjs)?$/,
  imported: /^vitest$/,
  dependency: 'vitest',
  configs: [...scripts('vitest.config'), ...scripts('vite.config')],
  anyConfig: /^vitest[\w.-]*\.(?:config|workspace)[\w.-]*\.(?:[cm]?[jt]s|json)$/,
  valued:
    /^(?:-[crt]|--(?:config|root|dir|project|exclude|environment|reporter|mode|pool|shard|testNamePattern|outputFile|workspace|(?:coverage|typecheck)\.(?:include|exclude|tsconfig)))$/,
  dropped: /^(?:-w|--watch|--ui|--open|--changed|--standalone)$/,
  scopeOf: vitestScope,
  isStrict: true,
  select: asFiles,
  isListFirst: true,
  tolerance: '--passWithNoTests',
  withoutThresholds: '--coverage.enabled=false',
}

const JEST: TestTool = {
  command: ['jest'],
  program: /(?:^|\/)jest(?:\.js)?$/,
  imported: /^@jest\/globals$/,
  dependency: 'jest',
  configs: [...scripts('jest.config'), 'jest.config.json'],
  anyConfig: /^jest[\w.-]*\.config[\w.-]*\.(?:[cm]?[jt]s|json)$|^jest-e2e\.json$/,
  manifestKey: 'jest',
  valued:
    /^(?:-[ctw]|--(?:config|rootDir|roots|env|\w*[pP]rojects|test(?:Match|Regex|Environment|NamePattern|PathPatterns?|PathIgnorePatterns)|setupFiles\w*|global(?:Setup|Teardown)|collectCoverageFrom|coverageDirectory|outputFile|reporters|preset))$/,
  dropped: /^(?:-o|--(?:watch|watchAll|onlyChanged|lastCommit))$/,
  scopeOf: jestScope,
  isStrict: true,
  select: (tests) => ['--runTestsByPath', ...asFiles(tests)],
  tolerance: '--passWithNoTests',
  withoutThresholds: '--coverage=false',
}

/** These hand their arguments to Jest, with a config of their own. */
const WRAPPED_JEST: TestTool = {
  ...JEST,
  command: ['react-scripts', 'test'],
  program: /^(?:react-scripts|craco|react-app-rewired)$/,
  mark: /^test$/,
  dependency: 'react-scripts',
  configs: [],
  anyConfig: undefined,
  select: (tests) => ['--watchAll=false', ...JEST.select(tests)],
}

export const MOCHA: TestTool = {
  command: ['mocha'],
  program: /(?:^|\/)(?:_|ts-)?mocha(?:\.js)?$/,
  dependency: 'mocha',
  configs: ['cjs', 'js', 'mjs', 'yaml', 'yml', 'jsonc', 'json'].map((ending) => `.mocharc.${ending}`),
  anyConfig: /^\.mocharc\.\w+$/,
  manifestKey: 'mocha',
  valued:
    /^(?:-[rRuntsgfjOp]|--(?:require|import|loader|file|config|opts|package|ui|reporter|timeout|grep|fgrep|ignore|exclude|extension|compilers|watch-files|spec))$/,
  dropped: /^(?:-w|--watch)$/,
  scopeOf: mochaScope,
  takesAnyFile: true,
  select: asFiles,
}

export const NODE: TestTool = {
  command: ['node', '--test'],
  program: /^(?:node|tsx)$/,
  mark: /^--test$/,
  imported: /^node:test$/,
  configs: [],
  valued:
    /^(?:-[rC]|--(?:require|import|(?:experimental-)?loader|conditions|env-file|tsconfig|test-(?:reporter[\w-]*|name-pattern|coverage-\w+|global-setup)))$/,
  dropped: /^--watch$/,
  scopeOf: listedScope('@(*[._-]test|test-*|test).?(c|m)[jt]s', 'test/**/*.?(c|m)[jt]s'),
  takesAnyFile: true,
  select: asFiles,
}

export const PLAYWRIGHT: TestTool = {
  command: ['playwright', 'test'],
  program: /(?:^|\/)playwright$/,
  mark: /^test$/,
  imported: /^(?:@playwright\/(?:test|experimental-ct-\w+)|playwright\/test)$/,
  configs: scripts('playwright.config'),
  anyConfig: /^playwright[\w.-]*\.config[\w.-]*\.[cm]?[jt]s$/,
  valued: /^(?:-[cgj]|--(?:config|project|grep|grep-invert|reporter|output|tsconfig|browser))$/,
  dropped: /^--(?:ui|debug|only-changed|last-failed)$/,
  scopeOf: playwrightScope,
  isStrict: true,
  select: (tests) => asFiles(tests).map(escapeRegExp),
  isListFirst: true,
  tolerance: '--pass-with-no-tests',
}

const BUN: TestTool = {
  command: ['bun', 'test'],
  program: /^bun$/,
  mark: /^test$/,
  imported: /^bun:test\b/,
  global: /\bBun\.\w/,
  configs: [],
  valued: /^(?:-[rt]|--(?:preload|require|conditions|env-file|tsconfig-override|timeout))$/,
  dropped: /^--watch$/,
  scopeOf: listedScope('*[._]@(test|spec).?(c|m)[jt]s?(x)'),
  takesAnyFile: true,
  select: asPaths,
}

export const DENO: TestTool = {
  command: ['deno', 'test'],
  program: /^deno$/,
  mark: /^test$/,
  imported: /\bstd[@\d.]{0,20}\/testing[@^~\d.]{0,20}\/bdd\b/,
  global: /\bDeno\.\w/,
  configs: ['deno.json', 'deno.jsonc'],
  valued: /^(?:-c|--(?:config|import-map|preload|filter))$/,
  dropped: /^--watch$/,
  scopeOf: listedScope('@(*[._]test|test).?(m)[jt]s?(x)'),
  takesAnyFile: true,
  select: asPaths,
}

/** Where a test does not say which is its own, the first that is set up takes it. */
export const TEST_TOOLS = [VITEST, JEST, WRAPPED_JEST, MOCHA, NODE, PLAYWRIGHT, BUN, DENO]

/** Cypress needs no import, and is known by where its specs lie. */
export function isForCypress(path: string): boolean {
  return /\.cy\.\w+$|(?:^|\/)cypress\/(?:e2e|integration|component)\//.test(path)
}
