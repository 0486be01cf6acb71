import { lstatSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { readCacheFile, userConfigFolder } from '../../../repo/cache/private-state.js'
import { writeFiles } from '../../../repo/files/write-files.js'
import type { Repository } from '../../../repo/repository.js'
import { digestOf } from '../../../util/digest.js'
import { jsonOrUndefined } from '../../../util/loose-values.js'

const common = { root: z.string(), config: z.string() }

/** `adapters` has, in the config's order, the digest of each file that the adapter runs. */
const recordSchema = z.discriminatedUnion('version', [
  z.object({ version: z.literal(1), ...common }),
  z.object({ version: z.literal(2), ...common, adapters: z.array(z.array(z.tuple([z.string(), z.string()]))) }),
])

type TrustRecord = z.infer<typeof recordSchema>

/** An agent reads this too, and the choice is not an agent's. */
export const HOW_TO_TRUST = 'The user can review it with `trust --show`.'

/** Why nothing from the config may run or be sent text, as the end of a sentence. Undefined when it may. */
export function distrustOf(repository: Repository): string | undefined {
  const record = recordOf(repository)
  if (!record) return 'the config is not trusted'
  return record.config === digestOf(repository.configFile.text)
    ? undefined
    : 'the config has changed since it was trusted'
}

/** For each adapter of the config, the files under the root that it runs. */
export async function filesOfAdapters(repository: Repository): Promise<string[][]> {
  const { adapters = [] } = repository.config
  if (adapters.length === 0) return []
  const [{ filesRunBy }, { openDiskTree }] = await Promise.all([import('./adapter-files.js'), import('./disk-tree.js')])
  const tree = await openDiskTree(repository)
  return adapters.map(({ command }) => filesRunBy(command, tree))
}

/** For each adapter of a trusted config, those of its files that are new, gone or different since then. */
export function changedSinceTrust(repository: Repository, files: readonly string[][]): string[][] {
  const { root } = repository
  const record = recordOf(repository)
  if (record?.version !== 2) {
    // Such a record has no digests. But it shows when it was written, and no checkout can set a file's ctime.
    const trustedAt = statSync(trustFileOf(repository), { throwIfNoEntry: false })?.mtimeMs ?? 0
    const isNewer = (file: string): boolean => Math.max(statSync(file).ctimeMs, lstatSync(file).ctimeMs) > trustedAt
    return files.map((paths) => paths.filter((path) => isNewer(join(root, path))))
  }
  return files.map((paths, adapter) => {
    const [before, now] = [new Map(record.adapters[adapter]), new Map(digestsOf(root, paths))]
    return [...new Set([...now.keys(), ...before.keys()])].filter((path) => before.get(path) !== now.get(path))
  })
}

export function grantTrust(repository: Repository, files: readonly string[][]): void {
  const { root, configFile } = repository
  const adapters = files.map((paths) => digestsOf(root, paths))
  const record: TrustRecord = { version: 2, root, config: digestOf(configFile.text), adapters }
  writeFiles(new Map([[trustFileOf(repository), `${JSON.stringify(record)}\n`]]))
}

export function revokeTrust(repository: Repository): void {
  rmSync(trustFileOf(repository), { force: true })
}

function digestsOf(root: string, paths: readonly string[]): [path: string, digest: string][] {
  return paths.map((path) => [path, digestOf(readFileSync(join(root, path)))])
}

function recordOf(repository: Repository): TrustRecord | undefined {
  const { data } = recordSchema.safeParse(jsonOrUndefined(readCacheFile(trustFileOf(repository))?.toString() ?? ''))
  return data?.root === repository.root ? data : undefined
}

/** A file for each root, so that two calls at once lose nothing. */
function trustFileOf({ root }: Repository): string {
  return join(userConfigFolder(), 'repo-context', 'trust', `${digestOf(root)}.json`)
}
