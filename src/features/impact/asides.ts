import { hasUsualProseName, isMarkedUp } from '../../code/files/file-kinds.js'
import { holdersOf } from '../../code/index/word-holders.js'
import { startingWith } from '../../util/bisect.js'
import { baseNameOf, below, childOf, holds, ROOT, upwardFrom } from '../../util/paths.js'
import { escapeRegExp } from '../../util/text.js'
import type { ChangeContext } from './change-context.js'
import type { StandIn } from './dependencies.js'

const SHOWCASE =
  /^(?:docs?|documentation|_?examples?|samples?|demos?|tutorials?|sandbox|storybook|(?:[\w-]{1,40}-)?playgrounds?)$/i
/** These hold the product as often as its manual. */
const SITE = /^(?:website|www|site)$/i

/**
 * The folder of the docs site, playground or example that a file belongs to: a workspace of such a name or in such a
 * folder, or else such a folder at the top of its workspace. Undefined where the product may depend on it.
 */
export function asideOf({ parts, index, links }: ChangeContext, path: string): string | undefined {
  const workspace = parts.resolvedMap.workspaceOf(path)
  const home = workspace?.path ?? ROOT
  const isAside = (folder: string): boolean =>
    SHOWCASE.test(baseNameOf(folder)) ||
    (SITE.test(baseNameOf(folder)) &&
      startingWith(links.paths, `${folder}/`).some((each) => isMarkedUp(each) && !hasUsualProseName(each)))
  if (['test', 'fixture'].includes(index.roleOf(path)) && !upwardFrom(home).some(isAside)) return undefined
  if (upwardFrom(home).some(isAside)) {
    const dependents = parts
      .dependentsOf(parts.of(path))
      .map(([{ workspace: id }]) => parts.resolvedMap.workspaceNamed(id ?? '')?.path ?? ROOT)
    return dependents.every((folder) => upwardFrom(folder).some(isAside)) ? home : undefined
  }
  const top = childOf(home, below(home, path).split('/')[0]!)
  return top !== path && isAside(top) ? top : undefined
}

/** The tests in an aside, and the code of other tests that names its folder, as one that runs every example does. */
export function testsOfAside(context: ChangeContext, folder: string): StandIn[] {
  const { links, index, snapshot } = context
  const name = upwardFrom(folder)
    .map(baseNameOf)
    .findLast((each) => SHOWCASE.test(each) || SITE.test(each))!
  const quoted = new RegExp(`["'\`](?:[\\w.$/{}-]{0,100}/)?${escapeRegExp(name)}["'\`/]`)
  const isLinked = (path: string): boolean => links.nodeOf(path) !== undefined && index.roleOf(path) === 'test'
  const naming = [...holdersOf(index, name)].filter(
    (path) => isLinked(path) && quoted.test(snapshot.reader.unmaskedText(path)),
  )
  return [
    ...context.tests
      .map((node) => links.paths[node]!)
      .filter((path) => holds(folder, path))
      .map((path) => ({ path, reason: `is a test of ${folder}` })),
    ...naming.map((path) => ({ path, reason: `names the folder ${name}` })),
  ]
}
