import { roleOfFolder } from '../../../code/files/roles.js'
import type { Layout } from '../../../code/workspaces/layout.js'
import { dialectOf, ecosystemOf, isCode, languageOf } from '../../../languages/lookup.js'
import { USUAL_TASKS, type Ecosystem, type LinkedPackage } from '../../../languages/shared/ecosystem.js'
import type { Files } from '../../../repo/files/cached.js'
import { groupedBy, sumOf } from '../../../util/collections.js'
import { ROOT } from '../../../util/paths.js'
import type { Overview } from '../format/types.js'
import { isSource, statedAbout } from './describe.js'

const LEAST_SHARE = 0.03
const MOST_TOOLS = 8
const MOST_WORKSPACE_COMMANDS = 3

export function deriveOverview(files: Files, paths: readonly string[], layout: Layout): Overview {
  // A repository without programs may be one of schemas or of infrastructure.
  const kinds = [isSource, isCode, (path: string) => languageOf(path) !== undefined]
  const code = paths.filter(kinds.find((kind) => paths.some(kind)) ?? isCode)
  const byLanguage = [...groupedBy(code, (path) => dialectOf(path)?.id)]
  byLanguage.sort(([, a], [, b]) => b.length - a.length)
  const main = byLanguage[0] && languageOf(byLanguage[0][1][0]!)
  const total = sumOf(byLanguage, ([, held]) => held.length)
  const packages = [
    ...layout.rootPackages,
    ...layout.workspaces.flatMap((workspace) => (roleOfFolder(workspace.path) === 'source' ? workspace.packages : [])),
  ]
  const managers = [...new Set(packages.map(ecosystemOf))].flatMap((ecosystem) => ecosystem.toolNameIn?.(files) ?? [])
  const byUse = groupedBy(
    packages.flatMap(({ tools }) => tools),
    (tool) => tool,
  )
  const tools = [...byUse].sort(([, a], [, b]) => b.length - a.length).map(([tool]) => tool)
  const description = statedAbout(files, { folder: ROOT, packages: layout.rootPackages }, layout.name)
  return {
    ...(description && { description }),
    stack: {
      languages: byLanguage.filter(([, held]) => held.length >= LEAST_SHARE * total).map(([id]) => id),
      tools: [...managers, ...tools].slice(0, MOST_TOOLS),
    },
    commands: [...new Set([...commandsOf(files, paths, layout, main?.ecosystems ?? []), ...makeTargets(files)])],
  }
}

/** Those of the main language come first. Where it has no manifest in the root, they test its workspaces, or one of many as an example. */
function commandsOf(files: Files, paths: readonly string[], layout: Layout, main: readonly Ecosystem[]): string[] {
  const isMain = (known: LinkedPackage): boolean => main.includes(ecosystemOf(known))
  const below = layout.rootPackages.some(isMain)
    ? []
    : layout.workspaces.flatMap(({ packages }) => packages).filter(isMain)
  const tests = below.flatMap((known) => ecosystemOf(known).testCommand(files, known, known.path) ?? [])
  return [
    ...tests.slice(0, tests.length <= MOST_WORKSPACE_COMMANDS ? undefined : 1),
    ...layout.rootPackages
      .toSorted((a, b) => Number(isMain(b)) - Number(isMain(a)))
      .flatMap((known) => ecosystemOf(known).rootCommands(files, known, paths)),
  ]
}

function makeTargets(files: Files): string[] {
  const text = files.text('Makefile') ?? ''
  return USUAL_TASKS.filter((task) => new RegExp(`^${task} *:(?!=)`, 'm').test(text)).map((task) => `make ${task}`)
}
