import { LineKind, type Definition } from '../../../syntax/outline.js'
import { baseNameOf } from '../../../util/paths.js'
import { joinedName } from '../../shared/declared-names.js'
import { findHints, type Hints, type TraitSigns } from '../../shared/hints.js'
import { impliedImports, importedName, type Import, type ScannedFile } from '../../shared/imports.js'
import { csharpScanner } from '../syntax/scanner.js'

const USING = /^\s*@?(global\s+)?using\s+(?:static\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([\w.]+)\s*(?:[;<]|$)/
const NAMESPACE = /^\s*@?namespace\s+([\w.]+)/
/** A chain of names, or a member of some value, which may be an extension method. */
const NAME = /(?<![\w.])[A-Z]\w*(?:\.[A-Z]\w*){0,12}|(?<=\.)[A-Z]\w*(?=[(<])/g
const RAZOR = /\.(?:razor|cshtml)$/i

/** A global `using` counts as passed on, to the whole project. An extension method's name starts with a dot. */
export function csharpImports({ path, lines, lineKinds }: ScannedFile): Import[] {
  const usings = lines.flatMap((text, row) => {
    const [, isGlobal, alias, specifier] = (lineKinds[row] === LineKind.import && USING.exec(text)) || []
    if (specifier === undefined) return []
    const passesOn = isGlobal !== undefined || /(?:^|\/)_\w*Imports\./.test(path)
    return {
      specifier,
      line: row + 1,
      passesOn,
      ...(alias && { names: [importedName(specifier.split('.').at(-1)!, alias)] }),
    }
  })
  const implied = impliedImports(RAZOR.test(path) ? lines : csharpScanner.code!(lines), (code, row) =>
    lineKinds[row] === LineKind.import || NAMESPACE.test(code)
      ? []
      : [...code.matchAll(NAME)].flatMap(({ 0: name, index }) => {
          if (code[index - 1] === '.') return `.${name}`
          const isCalled = name.includes('.') && '(<'.includes(code[index + name.length] ?? ' ')
          return isCalled ? [name, name.slice(name.lastIndexOf('.'))] : name
        }),
  )
  return [...usings, ...implied]
}

const SIGNS: TraitSigns = {
  cases:
    /^[ \t]*\[(?:[\w.]{1,80}(?:\([^\n]{0,200}\))?, ?){0,4}[\w.]{0,80}(?:Fact|Theory|\bTest|TestCase|TestCaseSource|TestMethod|\bProperty)(?:Attribute)?[\](,]/m,
  hasCasesAnywhere: true,
  program: [' Main(', 'CreateBuilder(args'],
  startingCalls: ['Process.Start(', 'ProcessStartInfo', 'WebApplicationFactory', 'new TestServer(', 'UseTestServer('],
  loads: /\.Get(?:Exported)?Types\(\)|\.DefinedTypes\b|\bType\.GetType\(|\bAssembly\.Load|FromAssembl(?:y|ies)/,
  starts: /^(?:Microsoft\.Playwright|OpenQA\.Selenium|Aspire\.Hosting\.Testing)\b/,
}

export function csharpHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const { path, lines, definitions } = file
  const hints = findHints(SIGNS, file, imports)
  const classes = definitions.filter(({ kind, line }) => kind === 'type' && /\bclass\b/.test(lines[line - 1]!))
  if (classes.length > 0 && classes.every(({ line }) => /\babstract\b/.test(lines[line - 1]!)))
    hints.traits.push('abstract')
  const extensions = definitions.filter(
    ({ kind, line }) =>
      kind === 'method' && /\(\s*(?:\[[^\]]*\]\s*)?(?:ref |in )?this\s/.test(lines.slice(line - 1, line + 1).join(' ')),
  )
  const namespaceAt = namespaceFinder(lines)
  const declares = [
    ...typesOf(lines, definitions),
    ...extensions.map(({ name, line }) => joinedName(namespaceAt(line), `${name}()`)),
    // A component is a class, in a namespace that the build takes from its folder.
    ...(RAZOR.test(path) ? (/^\w+/.exec(baseNameOf(path))?.slice(0, 1) ?? []) : []),
  ]
  return { ...hints, declares: [...new Set(declares)] }
}

/** The full names of a file's outer types. */
export function typesOf(lines: readonly string[], definitions: readonly Definition[]): string[] {
  const namespaceAt = namespaceFinder(lines)
  return definitions.flatMap(({ name, kind, depth, line }) =>
    kind === 'type' && depth === 0 ? joinedName(namespaceAt(line), name) : [],
  )
}

/** One namespace lies in another if it is indented more. */
function namespaceFinder(lines: readonly string[]): (line: number) => string {
  const opened: { name: string; indent: number; line: number }[] = []
  lines.forEach((text, row) => {
    const name = text.includes('namespace') ? NAMESPACE.exec(text)?.[1] : undefined
    if (name === undefined) return
    const indent = text.search(/\S/)
    opened.push({
      name: joinedName(opened.findLast((outer) => outer.indent < indent)?.name ?? '', name),
      indent,
      line: row + 1,
    })
  })
  return (line) => opened.findLast((one) => one.line <= line)?.name ?? ''
}
