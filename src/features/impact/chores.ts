import { isCode } from '../../languages/lookup.js'
import type { Versions } from '../../languages/shared/dependencies.js'
import { groupedBy } from '../../util/collections.js'
import { baseNameOf, holds, parentOf } from '../../util/paths.js'
import type { ChangeContext } from './change-context.js'

const CHORE =
  /(?<![a-z])(?:lint|fmt|format|style|docs?|help|clean|release|publish|deploy|docker|changelog|license|update|upgrade)(?![a-z])/i
const CHORE_SCRIPT = /^(?:release|publish|deploy|bump|version|changelog|lint)(?![a-z])/
const TESTING = /test|spec|e2e|cover|integration/i
const ASSIGNMENT = /^(?:override )? *([\w.-]+) *(?::{0,3}|[?+])=/
const RULE = /^([^\s:=][^:=]*):(?!=)/
const WORD = /[\w.-]+/g

/** A rule with its recipe, an assignment, or any other line. */
interface Entry {
  names: string[]
  text: string
}

export const MAKEFILE = /^(?:GNUm|[Mm])akefile(?:\.[\w-]+)?$|\.mk$/

/** A script for releases, or an edit to the chores of a Makefile. Only a test that names it can tell. */
export function isChore(
  { roleOf, links, snapshot }: ChangeContext,
  path: string,
  edited: Versions | undefined,
): boolean {
  if (!MAKEFILE.test(baseNameOf(path)))
    return roleOf(path) === 'tooling' && isCode(path) && CHORE_SCRIPT.test(baseNameOf(path))
  if (!edited || roleOf(path) === 'fixture') return false
  // One includes another by its name, or all of a folder.
  const related = links.paths
    .filter((other) => other !== path && MAKEFILE.test(baseNameOf(other)))
    .flatMap((other) => {
      const text = snapshot.reader.unmaskedText(other)
      const isNamed = text.includes(baseNameOf(path)) || edited.now.includes(baseNameOf(other))
      return isNamed || holds(parentOf(other), path) ? text : []
    })
  return !changesMoreThanChores(edited.before, edited.now, related)
}

/** Whether more has changed in a Makefile than comments and chores. `others` are the Makefiles that it may be read with. */
function changesMoreThanChores(before: string, now: string, others: readonly string[]): boolean {
  const elsewhere = others.flatMap(entriesOf)
  const [old, fresh] = [before, now].map((text) => {
    const own = entriesOf(text)
    const chores = choresAmong([...own, ...elsewhere])
    return own.flatMap((entry) => (chores.has(entry) ? [] : entry.text)).join('\n')
  })
  return old !== fresh
}

function entriesOf(makefile: string): Entry[] {
  const entries: Entry[] = []
  let rule: Entry | undefined
  for (const text of makefile.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    if (/^\s*(?:#|$)|^\.PHONY/.test(text)) continue
    if (rule && text.startsWith('\t')) {
      rule.text += `\n${text}`
      continue
    }
    const [variable, targets] = [ASSIGNMENT.exec(text.trimStart())?.[1], RULE.exec(text)?.[1]]
    entries.push({ names: (variable ?? targets)?.match(WORD) ?? [], text })
    // A condition may stand in the middle of a recipe.
    if (variable !== undefined) rule = undefined
    else if (targets !== undefined) rule = entries.at(-1)
  }
  return entries
}

/** What is named as a chore, and no test needs. A target such as `all` may run a chore beside the tests. */
function choresAmong(entries: readonly Entry[]): Set<Entry> {
  const isTesting = ({ names }: Entry): boolean => names.some((name) => TESTING.test(name))
  const isNamedAsChore = ({ names }: Entry): boolean => names.some((name) => CHORE.test(name))
  const byName = groupedBy(
    entries.flatMap((entry) => entry.names.map((name) => ({ name, entry }))),
    ({ name }) => name,
  )
  // What is exported or included reaches every recipe.
  const needed = new Set(entries.filter((entry) => isTesting(entry) || /^\s*(?:export|-?include) /.test(entry.text)))
  for (const { text } of needed)
    for (const word of text.match(WORD) ?? []) for (const { entry } of byName.get(word) ?? []) needed.add(entry)
  return new Set(entries.filter((entry) => isNamedAsChore(entry) && !needed.has(entry)))
}
