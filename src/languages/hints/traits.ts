import type { ModuleSystem } from '../imports/index.js'
import type { Import } from '../imports/statements.js'
import type { Trait } from './types.js'

interface Signs {
  cases?: RegExp
  suite?: RegExp
  inline?: string
  hooks?: RegExp
  loads?: RegExp
  /** In a specifier. */
  starts: RegExp
  binds?: RegExp
}

const SIGNS: Record<ModuleSystem, Signs> = {
  javascript: {
    cases:
      /\n[ \t]*(?:(?:describe|it|test|suite|context|specify)(?:\.\w+){0,3}[(`]|(?:Deno|QUnit|tap|t)\.test\(|\w{0,40}[tT]ester\.run\()|^(?:describe|it|test|suite)[.(]|["'](?:node:)?assert(?:\/strict)?["']/,
    suite: /^(?:describe|it|test|suite)(?:\.\w+){0,3}\(/m,
    inline: 'import.meta.vitest',
    hooks: /^(?:before|after)(?:Each)?\(/m,
    loads: /\b(?:require|import)\((?!\s{0,80}(?:["'/)]|`[^$]))/,
    starts:
      /^(?:(?:node:)?child_process|execa|tinyexec|[\w@/-]{0,100}spawn[\w-]*|shelljs|zx|node-pty|puppeteer(?:-core)?|playwright(?:-core|-chromium)?|@playwright\/test|selenium-webdriver|webdriverio)$/,
  },
  python: {
    cases: /def test|^class \w{0,80}Test|^class \w{1,80}\([^)]{0,200}Test/m,
    inline: '>>> ',
    loads:
      /(?:import_module|__import__|import_string|import_object|run_module|run_path)\((?!\s{0,80}["'][\w.]+["']\s?[,)])|(?:iter_modules|walk_packages|entry_points|spec_from_file_location)\(/,
    starts: /^(?:subprocess|pexpect|selenium|playwright)\b/,
  },
  go: { starts: /^os\/exec$|testscript$/ },
  rust: {
    // A fenced block in a doc comment is run as a test.
    cases: /#\[(?:\w{1,40}::)?(?:test|rstest|test_case|quickcheck)\b|\/\/[/!] ?```/,
    starts: /^(?:assert_cmd|trycmd)\b/,
    binds: /^(?:pyo3|napi|napi_derive|neon|wasm_bindgen|jni|magnus)\b/,
  },
  jvm: {
    cases: /@(?:Test|ParameterizedTest|RepeatedTest|TestFactory|RunWith)\b|extends TestCase\b/,
    loads: /Class\.forName\([^"]|\.loadClass\([^"]/,
    starts: /^(?:org\.springframework\.(?:boot\.)?test|io\.quarkus\.test|io\.micronaut\.test|org\.openqa\.selenium)\./,
  },
}

const STARTING_CALL =
  /\b(?:(?:spawn|exec|fork)\w{0,12}|x|Command\w{0,8}|subprocess\.\w{1,16}|Popen)\(\s{0,40}(\[?["'`]git["'` ])?/g
const MAY_BE_TEST = /test|spec|e2e|cypress|\.cy\.|IT\./i

export function traitsOf(
  system: ModuleSystem,
  path: string,
  text: string,
  imports: readonly Import[],
  mayLoad: boolean,
): Trait[] {
  const { cases, suite, inline, hooks, loads, starts, binds } = SIGNS[system]
  const traits: Trait[] = []
  // Only Rust keeps tests anywhere. Elsewhere the path saves a search of most files.
  if ((system === 'rust' || MAY_BE_TEST.test(path)) && cases?.test(text)) traits.push('cases')
  if (traits.length > 0 && suite?.test(text)) traits.push('suite')
  if (traits.length === 0 && hooks && MAY_BE_TEST.test(path) && hooks.test(text)) traits.push('hooks')
  if (inline && text.includes(inline)) traits.push('inline')
  if (mayLoad && loads?.test(text)) traits.push('loads')
  if (imports.some(({ specifier }) => starts.test(specifier)) && !startsOnlyGit(text)) traits.push('starts')
  if (binds && imports.some(({ specifier }) => binds.test(specifier))) traits.push('binds')
  return traits
}

/** Many tests start git to set up a repository, which runs none of our code. */
function startsOnlyGit(text: string): boolean {
  const programs = [...text.matchAll(STARTING_CALL)].map(([, isGit]) => isGit !== undefined)
  return programs.length > 0 && programs.every(Boolean) && !/playwright|puppeteer|selenium|webdriver|\$`/.test(text)
}
