import type { ModuleSystem } from '../imports/index.js'
import { rowFinder, type Scanned } from '../imports/statements.js'
import { LineKind } from '../types.js'
import { UNFINISHED } from './types.js'

/** A name with a dot or a slash in it, up to its closing quote or to where a value is filled in. */
const QUOTED = /["'`]([\w@~#$<>:-]{0,60}[./][\w@./:<>()[\]\x80-\uffff-]{0,160})(?=(["'`])|\$\{|[{%*])/g

/** A name of one word counts only where it is handed to something that loads modules. The group holds such names. */
const LOADED: Partial<Record<ModuleSystem, RegExp>> = {
  python:
    /(?:import_module|__import__|importorskip|run_module|pytest_plugins|INSTALLED_APPS|extensions)(\(\s?["']\w{1,60}["']| ?\+?= ?[[(][^\])]{0,2000}| = ["']\w{1,60}["'])/g,
  javascript: /(?:[mM]ock|Actual)(\(\s?["'][\w-]{1,60}["'])/g,
}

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

export function loadedWords(system: ModuleSystem, text: string): string[] {
  const found = LOADED[system] ? [...text.matchAll(LOADED[system])] : []
  return found.flatMap(([, names]) => names!.match(/(?<=["'])[\w-]+(?=["'])/g) ?? [])
}
