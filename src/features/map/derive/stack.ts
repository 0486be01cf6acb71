import { roleOfFolder } from '../../../code/files/roles.js'
import type { Layout } from '../../../code/workspaces/layout.js'
import { dialectOf, ecosystemOf, isCode } from '../../../languages/lookup.js'
import { USUAL_TASKS } from '../../../languages/shared/ecosystem.js'
import type { Files } from '../../../repo/files/cached.js'
import { groupedBy, sumOf } from '../../../util/collections.js'
import { ROOT } from '../../../util/paths.js'
import type { Overview } from '../format/types.js'
import { isSource, statedAbout } from './describe.js'

const LEAST_SHARE = 0.03
const MOST_TOOLS = 8
export function deriveOverview(files: Files, paths: readonly string[], layout: Layout): Overview {
  const code = paths.some(isSource) ? paths.filter(isSource) : paths.filter(isCode)
  const byLanguage = [...groupedBy(code, (path) => dialectOf(path)?.id)]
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
      languages: byLanguage
        .filter(([, held]) => held.length >= LEAST_SHARE * total)
        .sort(([, a], [, b]) => b.length - a.length)
        .map(([id]) => id),
      tools: [...managers, ...tools].slice(0, MOST_TOOLS),
    },
    commands: [
      ...layout.rootPackages.flatMap((known) => ecosystemOf(known).rootCommands(files, known, paths)),
      ...makeTargets(files),
    ],
  }
}

function makeTargets(files: Files): string[] {
  const text = files.text('Makefile') ?? ''
  return USUAL_TASKS.filter((task) => new RegExp(`^${task} *:(?!=)`, 'm').test(text)).map((task) => `make ${task}`)
}
