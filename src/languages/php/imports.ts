import { LineKind } from '../../syntax/outline.js'
import { joinedName } from '../shared/declared-names.js'
import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import {
  impliedImports,
  importedName,
  importsMatching,
  SLASH_COMMENT,
  statementsOf,
  type Import,
  type ScannedFile,
} from '../shared/imports.js'
import { phpScanner } from './scanner.js'

const NAMESPACE = /^(?:<\?php)?\s*namespace\s+([\w\\]*)/
const INCLUDE = /\b(?:require|include)(?:_once)?\b[^;"'\n]{0,100}["']([^"'$\n\t]{1,300}\.\w+)["']/g
/** A name that is no member, variable or declaration, with the parenthesis of a call. */
const NAME =
  /(?<![\w$\\]|->|::|\b(?:function|const|class|interface|trait|enum|case|as) )(new )?(\\?[A-Za-z_][\w\\]*)(\s?\()?/g
const QUOTED_CLASS = /["'](\\{0,2}[A-Z]\w*(?:\\{1,2}\w+)+)(?:::\w+|@\w+)?["']/g
/** A test says so what it is about, while its base class may make that by a computed name. */
const COVERED = /@covers(?:DefaultClass)? +\\?([A-Z][\w\\]*)/g
const KEYWORD =
  /^(?:if|elseif|for|foreach|while|switch|match|catch|array|list|isset|unset|empty|fn|function|use|return|echo|declare|exit|self|static|parent)$/

/** Each name is given in full. That of a function ends in `()`. */
export function phpImports(file: ScannedFile): Import[] {
  const { lines, lineKinds } = file
  const used = statementsOf(file, /^(?:use|require|include)/, SLASH_COMMENT).flatMap(({ code, line }) =>
    usesIn(code, line),
  )
  const aliases = new Map(used.map(({ specifier, names }) => [names![0]!.localName, specifier]))
  const included = importsMatching(file, INCLUDE).map(({ specifier, line }) => ({
    specifier: specifier.replace(/^\/?(?!\.\.?\/)/, './'),
    line,
  }))
  let namespace = ''
  const fullNameOf = (written: string): string[] => {
    if (written.startsWith('\\')) return [written.slice(1)]
    const [first, ...rest] = written.split('\\') as [string, ...string[]]
    const imported = aliases.get(first)
    if (imported === undefined) return [namespace === '' ? written : `${namespace}\\${written}`]
    return rest.length > 0 ? [[imported, ...rest].join('\\')] : []
  }
  const implied = impliedImports(phpScanner.code!(lines), (code, row) => {
    const declared = NAMESPACE.exec(code)?.[1]
    namespace = declared ?? namespace
    if (declared !== undefined || lineKinds[row] === LineKind.import) return []
    const named = [...code.matchAll(NAME)].flatMap(([, isNew, name, isCalled]) => {
      if (KEYWORD.test(name!)) return []
      const isAttribute = code.includes('#[')
      if (isCalled && !isNew && !isAttribute) return fullNameOf(name!).map((full) => `${full}()`)
      return isNew || /[A-Z\\]/.test(name!) ? fullNameOf(name!) : []
    })
    const quoted = /\S/.test(code) ? [...lines[row]!.matchAll(QUOTED_CLASS)] : []
    return [...named, ...quoted.map(([, name]) => name!.replace(/\\+/g, '\\').replace(/^\\/, ''))]
  })
  const covered = file.text.includes('@covers')
    ? impliedImports(lines, (line) => [...line.matchAll(COVERED)].map(([, name]) => name!))
    : []
  return [...used, ...included, ...implied, ...covered]
}

/** `use A\B as C, D;` and `use function A\{b, c};` */
function usesIn(statement: string, line: number): Import[] {
  const [, kind = '', rest] = /^use\s+(?:(function|const)\s+)?([^;]+)/.exec(statement) ?? []
  if (rest === undefined) return []
  const [prefix, list] = rest.includes('{') ? rest.split('{') : ['', rest]
  return list!.split(',').flatMap((part) => {
    const [, own = kind, path, alias] = /^\s*(?:(function|const)\s+)?\\?([\w\\]+)(?:\s+as\s+(\w+))?/.exec(part) ?? []
    if (path === undefined) return []
    const specifier = prefix!.trim().replace(/^\\/, '') + path + (own === 'function' ? '()' : '')
    return { specifier, line, names: [importedName(path.split('\\').at(-1)!, alias)] }
  })
}

const SIGNS: TraitSigns = {
  cases: /\bfunction test\w|@test\b|#\[(?:[\w\\]{0,80}\\)?Test\b|^(?:it|test|describe|arch)\(/m,
  runs: /assert|\bexpect/i,
  program: ['$argv', "['argv']"],
  startingCalls: ['proc_open(', 'shell_exec(', 'passthru(', ' exec(', 'new Process(', 'PHP_BINARY'],
  loads:
    /\bnew \$|\bnew \(|(?:class_exists|ReflectionClass)\(\$|\$\w{1,60}::\w{1,60}\(|\b(?:require|include)(?:_once)?[ (]+\$/,
  // These boot an application, whose routes and container reach its code.
  starts:
    /^(?:Illuminate\\Foundation\\Testing|Orchestra\\Testbench|Symfony\\Bundle\\FrameworkBundle\\Test|Drupal\\(?:KernelTests|Tests\\BrowserTestBase|FunctionalJavascriptTests)|Laravel\\Dusk)\b/,
}

export function phpHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const namespaces = file.lines.flatMap((text, row) => {
    const name =
      text.includes('namespace') && file.lineKinds[row] === LineKind.code ? NAMESPACE.exec(text)?.[1] : undefined
    return name === undefined ? [] : { name: name.replaceAll('\\', '.'), line: row + 1 }
  })
  const declares = file.definitions.flatMap(({ name, kind, depth, line }) => {
    if (depth > 0 || kind === 'test' || /\s/.test(name)) return []
    const namespace = namespaces.findLast((one) => one.line <= line)?.name ?? ''
    return joinedName(namespace, kind === 'function' ? `${name}()` : name)
  })
  const hints = findHints(SIGNS, file, imports)
  if (isOnlyInherited(file)) hints.traits.push('abstract')
  return { ...hints, declares }
}

/** A test may have an interface beside its class, or one in a string. */
function isOnlyInherited({ definitions, lines }: ScannedFile): boolean {
  const outer = definitions.filter(({ kind, depth }) => depth === 0 && (kind === 'type' || kind === 'test'))
  const isAbstract = (line: number): boolean =>
    /^(?:<\?php)?\s*(?:readonly )?(?:abstract|trait|interface) /.test(lines[line - 1]!)
  return outer.length > 0 && outer.every(({ line }) => isAbstract(line))
}
