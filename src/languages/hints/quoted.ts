import { rowFinder, type Scanned } from '../imports/statements.js'
import { LineKind } from '../types.js'
import { UNFINISHED } from './types.js'

/** A name with a dot or a slash in it, up to its closing quote or to where a value is filled in. */
const QUOTED = /["'`]([\w@~#$<>:-]{0,60}[./][\w@./:<>()[\]\x80-\uffff-]{0,160})(?=(["'`])|\$\{|[{%*])/g

/** A name of one word counts only where it is handed to something that loads modules. */
const LOADED = /(?:import_module|__import__|importorskip|run_module|[mM]ock|Actual)\(\s?["']([\w-]{1,60})["']/g
const MODULE_LIST = /\n(?:pytest_plugins|INSTALLED_APPS|extensions) ?\+?= ?[[(]?([^\])]{0,2000})/g

/** Numbers, addresses, routes and punctuation. */
const NO_NAME = /^[^a-zA-Z\x80-\uffff]*$|:\/\/|^\/[^.]*$|^[<>:]\/|^\.\w+$/

const NEARBY = /^(?:\.\.?\/)+$/

/** The quoted strings in code that look like a path or the name of a module. */
export function quotedNames({ text, lines, lineKinds }: Scanned): Set<string> {
  const names = new Set<string>()
  const rowAt = rowFinder(lines)
  for (const { 1: name, 2: closer, index } of text.matchAll(QUOTED)) {
    const isUnfinished = closer === undefined || /\w\.$/.test(name!)
    if (
      (NO_NAME.test(name!) && !(isUnfinished && NEARBY.test(name!))) ||
      lineKinds[rowAt(index).row] === LineKind.comment
    )
      continue
    names.add(isUnfinished ? name! + UNFINISHED : name!)
  }
  return names
}

export function loadedWords(text: string): string[] {
  const listed = [...text.matchAll(MODULE_LIST)].flatMap(([, list]) => list!.match(/(?<=["'])\w+(?=["'])/g) ?? [])
  return [...listed, ...[...text.matchAll(LOADED)].map(([, name]) => name!)]
}
