import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { formatJson } from '../config/json-format.js'
import type { Repository } from '../config/repository.js'
import { derivedMapOf } from '../map/atlas.js'
import { mapPathOf } from '../map/location.js'
import { DEFAULT_PREFIX } from '../map/markers.js'
import { InvalidError, isError } from '../receipt/problems.js'
import { filesOf } from '../repo/remembered.js'
import { CONFIG_FILE } from '../repo/root.js'
import type { Snapshot } from '../repo/snapshot.js'
import { writableTarget } from '../repo/write-files.js'
import { layoutOf } from '../workspaces/layout.js'
import { mapTargetOf } from './map-target.js'
import { githubWorkflow } from './workflow.js'
import { writtenMap } from './written-form.js'

export interface FirstFile {
  /** From the root. A workflow may lie above it. */
  path: string
  target: string
  text: string
  warning?: string
}

const INSTALLED_SCHEMA = './node_modules/repo-context/schema/config.json'

/** The config, the map and, if asked for, the workflow, as `init` would write them. */
export async function firstFiles(
  repository: Repository,
  snapshot: Snapshot,
  withWorkflow: boolean,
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
    { path: CONFIG_FILE, target: writableTarget(root, join(root, CONFIG_FILE)), text: `${formatJson(settings)}\n` },
    {
      path: mapPath,
      target: mapTargetOf(repository),
      text: `${formatJson(writtenMap(await derivedMapOf(snapshot, layout)))}\n`,
    },
  ]
  if (!withWorkflow) return files
  const prefix = workTree?.prefix ?? ''
  const up = prefix.replace(/[^/]+/g, '..')
  const { path, text, downloads } = githubWorkflow(filesOf(snapshot), prefix.slice(0, -1), config.commands?.invocation)
  const warning =
    'The workflow downloads repo-context from npm by name. To pin your own copy, make it a dependency or set commands.invocation.'
  return [
    ...files,
    {
      path: up + path,
      target: writableTarget(resolve(root, up), resolve(root, up, path)),
      text,
      ...(downloads && { warning }),
    },
  ]
}
