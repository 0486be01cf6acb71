import { codeOf } from '../../../src/languages/lookup.js'
import { escapeRegExp } from '../../../src/util/text.js'
import { startServer, type LanguageServer, type Position, type ServerSymbol } from './language-server.js'
import type { Oracle, OracleCall, OracleFunction } from './oracle.js'

const CLASS = 5
const FUNCTIONS = [6, 12]

interface Entry extends ServerSymbol {
  path: string
  place: string
  owner?: Entry
}

async function entriesOf(server: LanguageServer, paths: readonly string[]): Promise<Entry[]> {
  const entries: Entry[] = []
  const add = (path: string, symbols: readonly ServerSymbol[], owner?: Entry): void => {
    for (const symbol of symbols) {
      entries.push({ ...symbol, path, place: `${path}:${symbol.selectionRange.start.line + 1}`, owner })
      add(path, symbol.children ?? [], entries.at(-1))
    }
  }
  for (const path of paths) add(path, await server.symbolsIn(path))
  return entries
}

/** Asks the server about each place where the name stands before a parenthesis. */
async function callsNamed(
  server: LanguageServer,
  paths: readonly string[],
  name: string,
  receiversOf: (path: string, at: Position, targets: string[]) => string[],
): Promise<OracleCall[]> {
  const pattern = new RegExp(`(?<!\\w|def |fn |class |! )${escapeRegExp(name)}(?:::<.*?>)?\\(`, 'g')
  const calls: OracleCall[] = []
  for (const path of paths)
    for (const [line, text] of (server.linesOf(path).some((one) => one.includes(name))
      ? codeOf(path, server.linesOf(path))
      : []
    ).entries())
      for (const { index: character } of text.matchAll(pattern)) {
        const targets = await server.placesAt('definition', path, { line, character })
        if (targets.length > 0)
          calls.push({
            name,
            place: `${path}:${line + 1}`,
            targets,
            receivers: receiversOf(path, { line, character }, targets),
          })
      }
  return calls
}

/** By Pyright. It does not tell the type of a receiver, so only a call on `self` is known to reach an override. */
export async function pythonOracle(root: string, all: readonly string[]): Promise<Oracle> {
  const paths = all.filter((path) => path.endsWith('.py'))
  const server = await startServer(root, paths, ['pyright-langserver', '--stdio'], {})
  const entries = await entriesOf(server, paths)
  const classes = new Map(entries.filter(({ kind }) => kind === CLASS).map((entry) => [entry.place, entry]))
  const bases = new Map<string, string[]>()
  for (const {
    path,
    place,
    name,
    selectionRange: { start },
  } of classes.values()) {
    const header = server
      .linesOf(path)
      .slice(start.line, start.line + 8)
      .join('\n')
      .split(/:\s*(?:#|\n|\.\.\.|pass|$)/, 1)[0]!
    const words = [
      ...header.replace(/\[[^\]]*\]/g, (args) => args.replace(/\w/g, ' ')).matchAll(/\w+(?=\s*[,)[])/g),
    ].filter(([word]) => word !== name || header.includes(`.${name}`))
    const positions = words
      .map(({ index }) => header.slice(0, index).split('\n'))
      .map((lines) => ({ line: start.line + lines.length - 1, character: lines.at(-1)!.length }))
    bases.set(place, (await Promise.all(positions.map((at) => server.placesAt('definition', path, at)))).flat())
  }
  const functions = entries
    .filter(({ kind, name }) => FUNCTIONS.includes(kind) && !name.startsWith('__'))
    .map(({ name, place, owner }): OracleFunction => {
      const supertypes = new Set(bases.get(owner?.place ?? ''))
      for (const one of supertypes) for (const above of bases.get(one) ?? []) supertypes.add(above)
      const overridden = entries.filter(
        (entry) => entry.name === name && entry.place !== place && supertypes.has(entry.owner?.place ?? ''),
      )
      return {
        name,
        place,
        bases: [...overridden.map((entry) => entry.place), ...(supertypes.has('outside') ? ['outside'] : [])],
        supertypes: [...supertypes],
      }
    })
  const receiversOf = (path: string, { line, character }: Position): string[] => {
    if (!/\b(?:self|cls)\.$/.test(server.linesOf(path)[line]!.slice(0, character))) return []
    return [
      [...classes.values()].findLast(
        (one) => one.path === path && one.range.start.line <= line && line <= one.range.end.line,
      )?.place ?? [],
    ].flat()
  }
  return { functions, callsOf: (name) => callsNamed(server, paths, name, receiversOf), close: server.close }
}

/** By rust-analyzer. A call that leads to a trait's method without a body is one through that trait. */
export async function rustOracle(root: string, all: readonly string[]): Promise<Oracle> {
  const paths = all.filter((path) => path.endsWith('.rs'))
  const server = await startServer(
    root,
    paths,
    ['rust-analyzer'],
    { checkOnSave: false, cargo: { features: 'all' } },
    true,
  )
  const entries = (await entriesOf(server, paths)).filter(({ kind }) => FUNCTIONS.includes(kind))
  const isRequired = ({ path, range: { end } }: Entry): boolean =>
    server.linesOf(path)[end.line]![end.character - 1] === ';'
  const required = new Set(entries.filter(isRequired).map(({ place }) => place))
  const functions: OracleFunction[] = []
  for (const { name, path, place, owner, selectionRange } of entries) {
    const declared = owner?.name.includes(' for ')
      ? await server.placesAt('declaration', path, selectionRange.start)
      : []
    const bases = declared.filter((other) => other !== place)
    functions.push({ name, place, bases, supertypes: bases })
  }
  const receiversOf = (_: string, __: Position, targets: string[]): string[] =>
    targets.filter((target) => required.has(target))
  return { functions, callsOf: (name) => callsNamed(server, paths, name, receiversOf), close: server.close }
}

/** By the server of Dart, or by clangd. What a method overrides is not asked, so a call of a base counts as one of something else. */
export async function serverOracle(root: string, paths: readonly string[], command: string[]): Promise<Oracle> {
  const server = await startServer(root, paths, command, {})
  const entries = (await entriesOf(server, paths)).filter(
    ({ kind, name }) => FUNCTIONS.includes(kind) && /^[\w:]+$/.test(name),
  )
  const named = entries.map(({ name, place }) => ({ name: name.slice(name.lastIndexOf(':') + 1), place }))
  const declared = new Set(named.map(({ name, place }) => `${name} ${place}`))
  const functions = named.map((one) => ({ ...one, bases: [], supertypes: [] }))
  const callsOf: Oracle['callsOf'] = async (name) =>
    (await callsNamed(server, paths, name, () => [])).filter(({ place }) => !declared.has(`${name} ${place}`))
  return { functions, callsOf, close: server.close }
}
