import { RepoContextError } from '../../receipt/errors.js'
import { readClientFile, type ClientFile } from './client-file.js'
import type { ClientParts } from './clients.js'
import { CLIENT_NAMES, type ClientName, type SetupStep } from './data.js'
import { malformed, type Part, type State } from './part.js'
import { entryOf, isAsLeft, undone, type Entry, type SetupRecord } from './record.js'

export interface Setting {
  root: string
  client: ClientName
  partsOf: (client: ClientName) => ClientParts
  record: SetupRecord
  force: boolean
}

/** What happens to one file. */
export interface Move {
  step: SetupStep
  target: string
  /** With `create` and `update`. */
  text?: string
  /** What the record then says of the file. */
  entry: Entry | undefined
  warning?: string
}

interface Found extends ClientFile {
  part: Part
  state: State
  entry: Entry | undefined
}

export function planSetup(setting: Setting, parts: readonly Part[]): Move[] {
  const { client, force } = setting
  const isShared = cameWithRepository(setting)
  return parts.map((part): Move => {
    const found = look(setting, part)
    const { text, state, entry } = found
    if (state === 'foreign' && !force) return kept(found, 'replaces')
    const after = state === 'current' ? text! : part.put(text ?? '')
    if (part.stateIn(after) !== 'current')
      throw malformed(part.path, 'it repeats a key, or has our entry in a form that cannot be edited')
    const clients = [...new Set([...(entry?.clients ?? []), client])]
    const before = entry && state !== 'foreign' && state !== 'absent' ? withoutOurs(found) : text
    const isRecorded = entry !== undefined || !isShared || state === 'absent' || state === 'foreign'
    const recorded = entry && after === text ? { ...entry, clients } : entryOf(clients, before, after)
    return moved(found, after, isRecorded ? recorded : undefined, part.detail)
  })
}

export function planRemoval(setting: Setting): Move[] {
  const { client, force } = setting
  const isShared = cameWithRepository(setting)
  const inUse = CLIENT_NAMES.filter((other) => other !== client && isRegistered(setting, other))
  return partsFound(setting, client).flatMap((found): Move[] => {
    const { state, entry, text, target } = found
    if (entry ? !entry.clients.includes(client) : !isShared && !force) return []
    const others = entry
      ? entry.clients.filter((other) => other !== client)
      : inUse.filter((other) => partsFound(setting, other).some((used) => used.target === target))
    const rest = entry && others.length > 0 ? { ...entry, clients: others } : undefined
    if (state === 'absent') return entry ? [moved(found, text, rest)] : []
    if (others.length > 0)
      return [moved(found, text, rest, `${others.join(' and ')} still use${others.length > 1 ? '' : 's'} it`, 'keep')]
    if (state === 'foreign' && !force) return [{ ...kept(found, 'removes'), entry: undefined }]
    const after = withoutOurs(found)
    if (after === text && entry) return [moved(found, text, undefined, 'it was there before setup', 'keep')]
    if (!(entry && isAsLeft(entry, text!)) && found.part.stateIn(after ?? '') === state)
      throw malformed(found.part.path, 'it has our entry twice, or in a form that cannot be edited')
    return [moved(found, after, undefined)]
  })
}

function look({ root, record }: Setting, part: Part): Found {
  const file = readClientFile(root, part.path)
  const entry = Object.hasOwn(record.files, file.target) ? record.files[file.target] : undefined
  const state = part.stateIn(file.text ?? '')
  // An earlier version may have written what this one does not know.
  const isOurs = state === 'foreign' && entry && isAsLeft(entry, file.text!)
  return { ...file, part, entry, state: isOurs ? 'stale' : state }
}

/** Each file once. Of those that `setup` may never have touched, one that cannot be read stands in no one's way. */
function partsFound(setting: Setting, client: ClientName): Found[] {
  const { server, skill, hook, rules } = setting.partsOf(client)
  const found = [server, skill, ...(hook ? [hook] : []), ...rules].flatMap((part) => {
    const mustRead = client === setting.client && (part === server || Object.hasOwn(setting.record.files, part.path))
    return (mustRead ? look(setting, part) : lookIfReadable(setting, part)) ?? []
  })
  return found.filter(({ target }, at) => found.findIndex((other) => other.target === target) === at)
}

function lookIfReadable(setting: Setting, part: Part): Found | undefined {
  try {
    return look(setting, part)
  } catch (error) {
    if (error instanceof RepoContextError) return undefined
    throw error
  }
}

function isRegistered(setting: Setting, client: ClientName): boolean {
  const state = lookIfReadable(setting, setting.partsOf(client).server)?.state
  return state === 'current' || state === 'stale'
}

/** Someone else ran `setup` and committed the files. All that is ours in them is then `--remove`'s to take. */
function cameWithRepository(setting: Setting): boolean {
  return isRegistered(setting, setting.client) && !look(setting, setting.partsOf(setting.client).server).entry
}

/** Undefined where no file is left. */
function withoutOurs({ part, text, entry, target }: Found): string | undefined {
  if (entry && isAsLeft(entry, text!)) return undone(entry, text!)
  const rest = part.drop(text!)
  const isOurFile = entry ? entry.undo === null : target === part.path
  if (rest.trim() !== '' || part.kind === 'skill') return rest || undefined
  return isOurFile ? undefined : part.path.endsWith('.json') ? '{}\n' : rest
}

function moved(
  { part, target, text }: Found,
  after: string | undefined,
  entry: Entry | undefined,
  detail?: string,
  same: SetupStep['action'] = 'unchanged',
): Move {
  const action = after === text ? same : after === undefined ? 'delete' : text === undefined ? 'create' : 'update'
  return { step: { path: part.path, part: part.kind, action, ...(detail && { detail }) }, target, text: after, entry }
}

function kept(found: Found, verb: 'replaces' | 'removes'): Move {
  const { path, kind } = found.part
  const warning = `${path} has a repo-context ${kind} that setup did not write, so it stays. --force ${verb} it.`
  return { ...moved(found, found.text, found.entry, undefined, 'keep'), warning }
}
