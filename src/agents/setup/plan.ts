import { CLIENT_NAMES, type SetupStep } from './data.js'
import { malformed, type Part } from './part.js'
import { entryOf, undone, type Entry } from './record.js'
import { cameWithRepository, look, onceEach, partsFound, registeredServer, type Found, type Setting } from './survey.js'

/** What happens to one file. */
export interface Move {
  step: SetupStep
  target: string
  /** With `create` and `update`. */
  text: string | undefined
  /** What the record then says of the file. */
  entry: Entry | undefined
  warning?: string
}

/** Also brings up to date what an earlier run was asked for. */
export function planSetup(setting: Setting, asked: readonly Part[]): Move[] {
  const { client, force } = setting
  const isShared = cameWithRepository(setting)
  const outdated = partsFound(setting, client).filter(
    ({ state, entry }) => state === 'stale' && (entry?.clients.includes(client) ?? isShared),
  )
  return onceEach([...asked.map((part) => look(setting, part)), ...outdated]).map((found) => {
    const { part, text, state } = found
    if (state === 'foreign' && !force) return kept(found, 'is not what setup wrote', 'replaces')
    const after = state === 'current' ? text! : part.put(text ?? '')
    if (part.stateIn(after) !== 'current')
      throw malformed(part.path, 'it repeats a key, or has our entry in a form that cannot be edited')
    return moved(found, after, entryAfter(found, after, client, isShared), part.detail)
  })
}

function entryAfter(
  { entry, text, state, isUntouched }: Found,
  after: string,
  client: string,
  isShared: boolean,
): Entry | undefined {
  const clients = [...new Set([...(entry?.clients ?? []), client])]
  if (state === 'absent' || state === 'foreign') return entryOf(clients, text, after)
  if (!entry) return isShared ? undefined : entryOf(clients, text, after)
  // Once the user has edited the file, its first bytes are no longer what removal should give back.
  return isUntouched ? entryOf(clients, undone(entry, text!), after) : { ...entry, clients }
}

export function planRemoval(setting: Setting, kinds: readonly Part['kind'][]): Move[] {
  const { client, force } = setting
  const isShared = cameWithRepository(setting)
  const inUse = CLIENT_NAMES.filter((other) => other !== client && registeredServer(setting, other))
  return partsFound(setting, client).flatMap((found): Move[] => {
    const { part, state, entry, text, target } = found
    if (!kinds.includes(part.kind) || (entry ? !entry.clients.includes(client) : !isShared && !force)) return []
    const others = entry
      ? entry.clients.filter((other) => other !== client)
      : inUse.filter((other) => partsFound(setting, other).some((used) => used.target === target))
    const rest = entry && others.length > 0 ? { ...entry, clients: others } : undefined
    if (state === 'absent') return entry ? [moved(found, text, rest)] : []
    if (others.length === 0) return [removal(found, force)]
    return [stays(moved(found, text, rest, `still used by ${others.join(' and ')}`))]
  })
}

function removal(found: Found, force: boolean): Move {
  const { part, state, entry, target, text = '' } = found
  if (found.isUntouched) {
    const before = undone(entry!, text)
    return before === text
      ? stays(moved(found, text, undefined, 'it was there before setup'))
      : moved(found, before, undefined)
  }
  if (state === 'foreign' && !force) return kept(found, 'is not what setup wrote', 'removes')
  const added = force ? [] : (part.additionsIn?.(text) ?? [])
  if (added.length > 0) return kept(found, `has settings of yours (${added.join(', ')})`, 'removes')
  const rest = part.drop(text)
  if (part.stateIn(rest) === state)
    throw malformed(part.path, 'it has our entry twice, or in a form that cannot be edited')
  if (rest.trim() !== '') return moved(found, rest, undefined)
  const isOurFile = part.kind === 'skill' || (entry ? entry.undo === null : target === part.path)
  return moved(found, isOurFile ? undefined : part.path.endsWith('.json') ? '{}\n' : rest, undefined)
}

/** `after` is undefined where no file is left. */
function moved(
  { part, target, text }: Found,
  after: string | undefined,
  entry: Entry | undefined,
  detail?: string,
): Move {
  const action =
    after === text ? 'unchanged' : after === undefined ? 'delete' : text === undefined ? 'create' : 'update'
  return { step: { path: part.path, part: part.kind, action, ...(detail && { detail }) }, target, text: after, entry }
}

function stays(move: Move): Move {
  return { ...move, step: { ...move.step, action: 'keep' } }
}

function kept(found: Found, why: string, verb: 'replaces' | 'removes'): Move {
  const warning = `Our entry in ${found.part.path} ${why}, so it stays. --force ${verb} it.`
  return { ...stays(moved(found, found.text, found.entry)), warning }
}
