import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { CodeTree } from '../../../code/tree.js'
import { InvalidError, isError } from '../../../output/problems.js'
import { readCacheFile } from '../../../repo/cache/private-state.js'
import { formatJson } from '../../../repo/config/json-format.js'
import { filesOf } from '../../../repo/files/cached.js'
import { writableTarget } from '../../../repo/files/write-files.js'
import { withoutFetching } from '../../../repo/location/installed.js'
import { CONFIG_FILE } from '../../../repo/location/root.js'
import { groupedBy } from '../../../util/collections.js'
import { crossingsOf } from '../check/crossings.js'
import { cyclicGroupsOf } from '../check/cycles.js'
import { breachesOf } from '../check/imports.js'
import { mapPathOf } from '../format/location.js'
import type { RepoMap } from '../format/types.js'
import { DEFAULT_PREFIX } from '../model/markers.js'
import { loadDerivedMap, ResolvedMap } from '../model/resolved-map.js'
import { mapTargetOf } from './map-target.js'
import { githubWorkflow, ownTarball, TARBALL } from './workflow.js'
import { writtenMap } from './written-form.js'

export interface FirstFile {
  /** The file's path from the root. A workflow may lie above it. */
  path: string
  target: string
  content: string | Buffer
  /** About the file that is there already. */
  warning?: string
}

const INSTALLED_SCHEMA = './node_modules/repo-context/schema/config.json'

/** The config, the map and, if asked for, the workflow and the build that it runs, as `init` would write them. */
export async function firstFiles(
  tree: CodeTree,
  { withWorkflow, replaces }: { withWorkflow: boolean; replaces: boolean },
): Promise<FirstFile[]> {
  const { repository } = tree
  const { root, config, workTree } = repository
  const [snapshot, layout] = [await tree.snapshot(), await tree.layout()]
  if (layout.problems.some(isError))
    throw new InvalidError('invalid_map', layout.problems, 'No map is written until every manifest can be read.')
  const mapPath = mapPathOf(repository)
  const settings = {
    ...(existsSync(join(root, INSTALLED_SCHEMA)) && { $schema: INSTALLED_SCHEMA }),
    schemaVersion: 1,
    mapPath,
    markers: { prefix: DEFAULT_PREFIX },
  }
  const files = [
    { path: CONFIG_FILE, target: writableTarget(root, join(root, CONFIG_FILE)), content: `${formatJson(settings)}\n` },
    {
      path: mapPath,
      target: mapTargetOf(repository),
      content: `${formatJson(writtenMap(await firstMap(tree)))}\n`,
    },
  ]
  if (!withWorkflow) return files
  const prefix = workTree?.prefix ?? ''
  const up = prefix.replace(/[^/]+/g, '..')
  const atTop = (path: string): Pick<FirstFile, 'path' | 'target'> => ({
    path: up + path,
    target: writableTarget(resolve(root, up), resolve(root, up, path)),
  })
  const { path, text } = githubWorkflow(filesOf(snapshot), prefix.slice(0, -1), config.commands?.invocation)
  const workflow = atTop(path)
  const kept = replaces ? undefined : readCacheFile(workflow.target)?.toString()
  const warning = `${workflow.path} fetches repo-context from npm, where that name is not ours. Delete it, and run this again.`
  return [
    ...files,
    { ...workflow, content: text, ...(kept !== undefined && withoutFetching(kept) !== kept && { warning }) },
    ...((kept ?? text).includes(TARBALL) ? [{ ...atTop(TARBALL), content: ownTarball() }] : []),
  ]
}

/** The derived map, with the imports and the cycles that there are today, so that the check reports only new ones. */
async function firstMap(tree: CodeTree): Promise<Required<RepoMap>> {
  const [indexed, layout] = [await tree.indexed(), await tree.layout()]
  const derived = await loadDerivedMap(indexed.snapshot, layout)
  const resolvedMap = await ResolvedMap.open(indexed.snapshot, layout, undefined)
  const imported = groupedBy(breachesOf(resolvedMap, await crossingsOf(resolvedMap, indexed)), ({ edge }) => edge[0])
  const workspaces = derived.workspaces.map((workspace) => ({
    ...workspace,
    dependsOn: [
      ...new Set([...workspace.dependsOn, ...(imported.get(workspace.id) ?? []).map(({ edge }) => edge[1])]),
    ].sort(),
  }))
  return { ...derived, workspaces, acceptedCycles: cyclicGroupsOf(resolvedMap, workspaces) }
}
