import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import { importedName, SLASH_COMMENT, statementsOf, type Import, type ScannedFile } from '../shared/imports.js'
import { hasFencedExample, mayHaveOtherExample } from './doctests.js'

const STATEMENT = /^(?:#\[.*?\]\s*)?(pub(?:\([^()]*\))?\s+)?(use|mod|extern crate)\s+([^;]*)/

/** Each path in braces repeats what stands before them. */
const MOST_SHARED_PARTS = 24

/** `mod name;` is given as `self::name`. A `use` with braces gives one import for each path in it. */
export function rustImports(file: ScannedFile): Import[] {
  return statementsOf(file, STATEMENT, SLASH_COMMENT).flatMap(({ code, line }) => {
    const [, visibility, keyword, tree = ''] = STATEMENT.exec(code)!
    const passesOn = visibility !== undefined || keyword === 'mod'
    return pathsOf(keyword === 'mod' ? `self::${tree}` : tree).map((specifier) => ({
      specifier,
      line,
      passesOn,
      names: [importedName(specifier.split('::').at(-1)!)],
    }))
  })
}

function pathsOf(tree: string): string[] {
  const paths: string[] = []
  const groups: string[][] = [[]]
  let path: string[] = []
  for (const token of `${tree.replace(/\sas\s+\w+|r#/g, '')},`.match(/[\w\x80-\uffff]{1,200}|[{},*]/g) ?? []) {
    if (token === '{') groups.push([...groups.at(-1)!, ...path].slice(0, MOST_SHARED_PARTS))
    else if (token !== ',' && token !== '}') {
      path.push(token)
      continue
    } else if (path.length > 0) paths.push([...groups.at(-1)!, ...path].join('::').replace(/::(?:self|\*)$/, ''))
    if (token === '}' && groups.length > 1) groups.pop()
    path = []
  }
  return paths
}

const SIGNS: TraitSigns = {
  cases: /^[ \t]*#\[(?:cfg_attr\(.{0,100}, )?(?:\w{1,40}::)?(?:test|rstest|test_case|quickcheck)\b/m,
  runs: /^(?!macro_rules)\w*(?:test|spec|case)\w*! ?[({]/m,
  program: ['fn main('],
  startingCalls: ['process::Command', 'CARGO_BIN_EXE', 'cargo_bin'],
  starts: /^(?:assert_cmd|trycmd|snapbox::cmd|duct|xshell|\w+::process::Command)\b/,
  binds: /^(?:pyo3|napi|napi_derive|neon|wasm_bindgen|jni|magnus)\b/,
  hasCasesAnywhere: true,
}

export function rustHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const hints = findHints(SIGNS, file, imports)
  if (hasFencedExample(file.text) || mayHaveOtherExample(file.text)) hints.traits.push('inline')
  return hints
}
