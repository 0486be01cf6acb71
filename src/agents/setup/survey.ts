import { RepoContextError } from '../../receipt/errors.js'
import { readClientFile, type ClientFile } from './client-file.js'
import type { ClientParts } from './clients.js'
import type { ClientName } from './data.js'
import type { Part, State } from './part.js'
import { isAsLeft, type Entry, type SetupRecord } from './record.js'

export interface Setting {
  root: string
  client: ClientName
  parts: Record<ClientName, ClientParts>
  record: SetupRecord
  force: boolean
}

/** A part, as its file has it now. */
export interface Found extends ClientFile {
  part: Part
  state: State
  entry: Entry | undefined
  /** No one has changed the file since `setup` did. */
  isUntouched: boolean
}

export function look({ root, record }: Setting, part: Part): Found {
  const file = readClientFile(root, part.path)
  const entry = Object.hasOwn(record.files, file.target) ? record.files[file.target] : undefined
  const isUntouched = entry !== undefined && file.text !== undefined && isAsLeft(entry, file.text)
  const state = part.stateIn(file.text ?? '')
  // An earlier version may have written what this one does not know.
  return { ...file, part, entry, isUntouched, state: state === 'foreign' && isUntouched ? 'stale' : state }
}

/** Each file once. Of those that `setup` may never have touched, one that cannot be read stands in no one's way. */
export function partsFound(setting: Setting, client: ClientName): Found[] {
  const { server, skill, hook, rules } = setting.parts[client]
  const found = [server, skill, ...(hook ? [hook] : []), ...rules].flatMap((part) => {
    const mustRead = client === setting.client && (part === server || Object.hasOwn(setting.record.files, part.path))
    return (mustRead ? look(setting, part) : lookIfReadable(setting, part)) ?? []
  })
  return onceEach(found)
}

export function onceEach(found: readonly Found[]): Found[] {
  return found.filter(({ target }, at) => found.findIndex((other) => other.target === target) === at)
}

/** Undefined unless the client has our server. */
export function registeredServer(setting: Setting, client: ClientName): Found | undefined {
  const found = lookIfReadable(setting, setting.parts[client].server)
  return found?.state === 'current' || found?.state === 'stale' ? found : undefined
}

/** Someone else ran `setup` and committed the files. All that is ours in them is then `--remove`'s to take. */
export function cameWithRepository(setting: Setting): boolean {
  const server = registeredServer(setting, setting.client)
  return server !== undefined && !server.entry
}

function lookIfReadable(setting: Setting, part: Part): Found | undefined {
  try {
    return look(setting, part)
  } catch (error) {
    if (error instanceof RepoContextError) return undefined
    throw error
  }
}
