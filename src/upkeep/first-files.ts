import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { formatJson } from '../config/json-format.js'
import type { Repository } from '../config/repository.js'
import { derivedMapOf } from '../map/atlas.js'
import { mapPathOf } from '../map/location.js'
import { DEFAULT_PREFIX } from '../map/markers.js'
import { InvalidError, isError } from '../receipt/problems.js'
import { withoutFetching } from '../repo/installed.js'
import { readCacheFile } from '../repo/private-state.js'
import { filesOf } from '../repo/remembered.js'
import { CONFIG_FILE } from '../repo/root.js'
import type { Snapshot } from '../repo/snapshot.js'
import { writableTarget } from '../repo/write-files.js'
import { layoutOf } from '../workspaces/layout.js'
import { mapTargetOf } from './map-target.js'
import { ownTarball } from './tarball.js'
import { githubWorkflow, TARBALL } from './workflow.js'
import { writtenMap } from './written-form.js'

export interface FirstFile {
  /** From the root. A workflow may lie above it. */
  path: string
  target: string
  content: string | Buffer
  /** About the file that is there already. */
  warning?: string
}

const INSTALLED_SCHEMA = './node_modules/repo-context/schema/config.json'

/** The config, the map and, if asked for, the workflow and the build that it runs, as `init` would write them. */
export async function firstFiles(
  repository: Repository,
  snapshot: Snapshot,
  { withWorkflow, replaces }: { withWorkflow: boolean; replaces: boolean },
): Promise<FirstFile[]> {
  const { root, config, workTree } = repository
  const layout = await layoutOf(snapshot, config)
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
      content: `${formatJson(writtenMap(await derivedMapOf(snapshot, layout)))}\n`,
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
