import { LineKind } from '../../syntax/outline.js'
import { UNLINKED_SIGNS } from '../others/test-signs.js'
import { findHints, type Hints, type TraitSigns } from '../shared/hints.js'
import { impliedImports, rowFinder, type Import, type ScannedFile } from '../shared/imports.js'
import { constantsByConvention } from './rails.js'
import { rubyScanner } from './scanner.js'

const REQUIRE =
  /(?<![\w.:])(require(?:_relative|_dependency)?|load)[ (]+([^"'\n]{0,80})["']([^"'\n\t]{1,300})["']([^\n]{0,40})/g
const CONSTANT = /(?<![\w:.@$])(?<!\b(?:class|module) )(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*\b(?![:?!]\s| = )/g
const AUTOLOAD = /\bautoload[ (]+:\w+, *["']([^"'\n]+)["']/g

/** A path that starts with a dot is from the file's folder. Any other is on the load path. */
export function rubyImports(file: ScannedFile): Import[] {
  const { text, lines, lineKinds } = file
  const code = rubyScanner.code!(lines)
  const rowAt = rowFinder(lines)
  const required = [...text.matchAll(REQUIRE)].flatMap(({ 1: call, 2: before, 3: written, 4: after, index }) => {
    const { row, start } = rowAt(index)
    const path = written!.replace(/^#\{(?:__dir__|File\.dirname\(__FILE__\))\}/, '.')
    const isCode = code[row]!.startsWith(call!, index - start)
    if (!isCode || /[#*]/.test(path) || /^\s*\+/.test(after!) || (call === 'load' && !/\.(?:rb|rake)$/.test(path)))
      return []
    const around = before! + after!
    const isRelative = call === 'require_relative' || /__dir__|__FILE__/.test(around)
    if (before !== '' && !isRelative && path === written) return []
    // `expand_path('../a', __FILE__)` starts at the file, and not at its folder.
    const relative = /^, *__FILE__/.test(after!) ? path.replace(/^\.\.\//, '') : path.replace(/^\//, '')
    return {
      specifier: isRelative && !relative.startsWith('.') ? `./${relative}` : isRelative ? relative : path,
      line: row + 1,
    }
  })
  const implied = impliedImports(code, (line, row) =>
    lineKinds[row] === LineKind.comment && !/\S/.test(line)
      ? []
      : [...(line.match(CONSTANT) ?? []), ...constantsByConvention(line, lines[row]!)],
  )
  return [...required, ...implied]
}

const SIGNS: TraitSigns = {
  cases: UNLINKED_SIGNS.cases,
  runs: UNLINKED_SIGNS.runs,
  program: ['__FILE__ == $', '== __FILE__'],
  startingCalls: [
    'Open3.',
    'IO.popen',
    ' system(',
    ' system "',
    ' spawn(',
    'Process.spawn',
    '%x(',
    '%x{',
    '%x[',
    '= `',
    'Gem.ruby',
    'RbConfig.ruby',
  ],
  loads:
    /\.(?:safe_)?constantize\b|\bconst_get\b|(?:^[ \t]{0,80}|[|{] )require(?:_relative)?[ (]+(?:[a-z@(]|"[^"\n]{0,200}#\{)|\.eager_load/m,
  starts: /^(?:capybara|selenium-webdriver|aruba)\b/,
}

export function rubyHints(file: ScannedFile, imports: readonly Import[]): Hints {
  const hints = findHints(SIGNS, file, imports)
  // Such a file is loaded when its constant is used, and not by the one that names it.
  const lazy = new Set([...file.text.matchAll(AUTOLOAD)].map(([, path]) => path))
  const written = new Set(imports.map(({ specifier }) => specifier))
  const quoted = hints.quoted.filter((name) => !lazy.has(name) && !written.has(`./${name}`))
  return { ...hints, quoted, declares: constantsOf(file) }
}

/** The constants to which a file gives something. A module that only stands around others gets nothing from it. */
function constantsOf({ lines, lineKinds, definitions }: ScannedFile): string[] {
  const constants = definitions.filter(
    ({ kind, qualifiedName }) =>
      (kind === 'type' || kind === 'value') && /^(?:[A-Z]\w*\.)*[A-Z]\w*$/.test(qualifiedName),
  )
  const owners = new Int32Array(lines.length).fill(-1)
  constants.forEach(({ line, end }, number) => owners.fill(number, line - 1, end))
  const given = new Set<number>()
  owners.forEach((number, row) => {
    const { line, end, kind } = constants[number] ?? {}
    if (line === undefined || lineKinds[row] !== LineKind.code) return
    const isHeader = row + 1 === line
    if (isHeader ? kind === 'value' || line === end || /[<=]/.test(lines[row]!) : row + 1 < end!) given.add(number)
  })
  const hasInner = (number: number): boolean => (constants[number + 1]?.line ?? Infinity) <= constants[number]!.end
  return [
    ...new Set(
      constants.flatMap(({ qualifiedName }, number) => (given.has(number) || !hasInner(number) ? qualifiedName : [])),
    ),
  ]
}
