import { dependenciesOf } from '../../workspaces/layout.js'
import type { Draft, Group } from './draft.js'
import { Link } from './kinds.js'

export interface Standing {
  tests: ReadonlySet<string>
  /** Whether code other than tests imports or names it. */
  isUsedByProduct: (path: string) => boolean
}

/** Links for the ways of reaching code that name no file. */
export function linkUnseen(draft: Draft, path: string, standing: Standing): void {
  const { traits } = draft.hintsOf(path)
  if (traits.includes('loads')) draft.link(path, loadable(draft, path, standing), Link.loads)
  const isBlind = traits.includes('starts') ? draft.isOfTests(path) : standing.tests.has(path) && !draft.systemOf(path)
  if (isBlind) draft.link(path, startable(draft, path), Link.starts)
  if (traits.includes('binds'))
    for (const test of standing.tests)
      if (draft.systemOf(test) !== draft.systemOf(path)) draft.link(test, path, Link.guess)
  const unread = draft.ground.index.leftOut.get(path)
  if ((unread === 'too_large' || unread === 'unreadable') && draft.systemOf(path))
    draft.link(path, draft.productAt(draft.homeOf(path)), Link.guess)
}

/** A module that no other code of the product imports is either a starting point or loaded by name. */
function loadable(draft: Draft, loader: string, { tests, isUsedByProduct }: Standing): Group {
  const [home, system, isOfTests] = [draft.homeOf(loader), draft.systemOf(loader), draft.isOfTests(loader)]
  const isLoadable = (path: string): boolean =>
    draft.systemOf(path) === system &&
    !tests.has(path) &&
    !isUsedByProduct(path) &&
    (draft.roleOf(path) === 'source' || (isOfTests && draft.isOfTests(path)))
  return {
    key: `loadable ${home} ${system!} ${String(isOfTests)}`,
    members: () => draft.filesAt(home).filter(isLoadable),
  }
}

/** Tests in a folder or workspace of their own may start any part. */
function startable(draft: Draft, test: string): Group {
  const home = draft.homeOf(test)
  const hasProduct = draft.filesAt(home).some((path) => draft.roleOf(path) === 'source')
  return hasProduct ? draft.productAt(home) : draft.wholeProduct()
}

/** A manifest may need a workspace that no import leads to: a plugin, a generator, a program in another language. */
export function linkUnimported(draft: Draft, tests: ReadonlySet<string>): void {
  const needs = draft.ground.layout.workspaces.flatMap((workspace) =>
    dependenciesOf(workspace).map((needed) => ({ home: workspace.path, needed })),
  )
  if (needs.length === 0) return
  const homes = draft.paths.map((path) => draft.homeOf(path))
  const [from, to, kinds] = [draft.columns.from.view(), draft.columns.to.view(), draft.columns.kinds.view()]
  const seen = new Set<string>()
  kinds.forEach((kind, at) => {
    // A group is of the workspace of its members, which are linked before anything is linked to it.
    if (kind === Link.member) homes[from[at]!] ??= homes[to[at]!]!
    else if (kind === Link.import || kind === Link.crate) seen.add(`${homes[from[at]!]!}\0${homes[to[at]!]!}`)
  })
  for (const { home, needed } of needs.filter((need) => !seen.has(`${need.home}\0${need.needed.path}`)))
    for (const path of draft.filesAt(home))
      if (tests.has(path) || (!needed.dev && draft.roleOf(path) === 'source'))
        draft.link(path, draft.productAt(needed.path), Link.workspace)
}
