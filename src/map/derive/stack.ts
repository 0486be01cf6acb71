import { roleOfFolder } from '../../indexing/roles.js'
import { isCode, languageOf } from '../../languages/index.js'
import { groupedBy } from '../../repo/grouped.js'
import { ROOT } from '../../repo/folders.js'
import type { Files } from '../../repo/remembered.js'
import { sumOf } from '../../repo/sum.js'
import { runnerOf } from '../../workspaces/runners.js'
import type { EcosystemId, Layout, LinkedPackage } from '../../workspaces/types.js'
import type { Overview } from '../overview.js'
import { isSource, statedAbout } from './describe.js'

const LEAST_SHARE = 0.03
const MOST_TOOLS = 8
const USUAL_TASKS = ['test', 'build', 'lint', 'typecheck', 'check', 'dev']

export function deriveOverview(files: Files, paths: readonly string[], layout: Layout): Overview {
  const code = paths.some(isSource) ? paths.filter(isSource) : paths.filter(isCode)
  const byLanguage = [...groupedBy(code, (path) => languageOf(path)?.id)]
  const total = sumOf(byLanguage, ([, held]) => held.length)
  const packages = [
    ...layout.rootPackages,
    ...layout.workspaces.flatMap((workspace) => (roleOfFolder(workspace.path) === 'source' ? workspace.packages : [])),
  ]
  const ecosystems = [...new Set(packages.map(({ ecosystem }) => ecosystem))]
  const managers = ecosystems.map((id) => (id === 'maven' || id === 'gradle' ? id : runnerOf(files, id).split(' ')[0]!))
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
      tools: [...managers.filter((name) => name !== 'python' && name !== 'go'), ...tools].slice(0, MOST_TOOLS),
    },
    commands: [...layout.rootPackages.flatMap((known) => commandsOf(files, known, paths)), ...makeTargets(files)],
  }
}

/** How to build and test from the root, as far as the files there say. */
function commandsOf(files: Files, { ecosystem, scripts = [] }: LinkedPackage, paths: readonly string[]): string[] {
  const tasks: Record<EcosystemId, () => string[]> = {
    npm: () => USUAL_TASKS.filter((task) => scripts.includes(task)).map((task) => `run ${task}`),
    cargo: () => ['test --workspace', 'build --workspace'],
    go: () => ['test ./...', 'build ./...'],
    maven: () => ['test', 'package'],
    gradle: () => ['test', 'build'],
    python: () => [pythonTests(files, paths) ?? []].flat(),
  }
  return tasks[ecosystem]().map((task) => `${runnerOf(files, ecosystem)} ${task}`)
}

function pythonTests(files: Files, paths: readonly string[]): string | undefined {
  const mentions = (file: string, pattern: RegExp): boolean => pattern.test(files.text(file) ?? '')
  const usesPytest =
    paths.some((path) => /(?:^|\/)(?:conftest\.py|pytest\.ini)$/.test(path)) ||
    ['pyproject.toml', 'setup.cfg', 'tox.ini'].some((file) => mentions(file, /\bpytest\b/))
  return usesPytest ? '-m pytest' : files.has('tox.ini') ? '-m tox' : undefined
}

function makeTargets(files: Files): string[] {
  const text = files.text('Makefile') ?? ''
  return USUAL_TASKS.filter((task) => new RegExp(`^${task} *:(?!=)`, 'm').test(text)).map((task) => `make ${task}`)
}
