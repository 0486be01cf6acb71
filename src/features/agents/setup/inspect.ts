import { RepoContextError } from '../../../output/errors.js'
import type { ClientParts } from './clients.js'
import type { ClientName } from './data.js'
import { readClientFile, type ClientFile } from './parts/client-file.js'
import type { SetupPart, PartState } from './parts/part.js'
import { isAsLeft, type RecordEntry, type SetupRecord } from './record.js'

export interface SetupContext {
  root: string
  client: ClientName
  parts: Record<ClientName, ClientParts>
  record: SetupRecord
  force: boolean
}

/** A part, as its file has it now. */
export interface PartOnDisk extends ClientFile {
  part: SetupPart
  state: PartState
  entry: RecordEntry | undefined
  /** No one has changed the file since `setup` did. */
  isUntouched: boolean
}

export function look({ root, record }: SetupContext, part: SetupPart): PartOnDisk {
  const file = readClientFile(root, part.path)
  const entry = Object.hasOwn(record.files, file.target) ? record.files[file.target] : undefined
  const isUntouched = entry !== undefined && file.text !== undefined && isAsLeft(entry, file.text)
  const state = part.stateIn(file.text ?? '')
  // An earlier version may have written what this one does not know.
  return { ...file, part, entry, isUntouched, state: state === 'foreign' && isUntouched ? 'stale' : state }
}

/** Each file once. Of those that `setup` may never have touched, one that cannot be read stands in no one's way. */
export function partsFound(context: SetupContext, client: ClientName): PartOnDisk[] {
  const { server, skill, hook, rules } = context.parts[client]
  const found = [server, skill, ...(hook ? [hook] : []), ...rules].flatMap((part) => {
    const mustRead = client === context.client && (part === server || Object.hasOwn(context.record.files, part.path))
    return (mustRead ? look(context, part) : lookIfReadable(context, part)) ?? []
  })
  return onceEach(found)
}

export function onceEach(found: readonly PartOnDisk[]): PartOnDisk[] {
  return found.filter(({ target }, at) => found.findIndex((other) => other.target === target) === at)
}

/** Undefined unless the client has our server. */
export function registeredServer(context: SetupContext, client: ClientName): PartOnDisk | undefined {
  const found = lookIfReadable(context, context.parts[client].server)
  return found?.state === 'current' || found?.state === 'stale' ? found : undefined
}

/** Someone else ran `setup` and committed the files. All that is ours in them is then `--remove`'s to take. */
export function cameWithRepository(context: SetupContext): boolean {
  const server = registeredServer(context, context.client)
  return server !== undefined && !server.entry
}

function lookIfReadable(context: SetupContext, part: SetupPart): PartOnDisk | undefined {
  try {
    return look(context, part)
  } catch (error) {
    if (error instanceof RepoContextError) return undefined
    throw error
  }
}
