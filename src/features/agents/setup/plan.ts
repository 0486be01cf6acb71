import { CLIENT_NAMES, type SetupStep } from './data.js'
import {
  cameWithRepository,
  look,
  onceEach,
  partsFound,
  registeredServer,
  type PartOnDisk,
  type SetupContext,
} from './inspect.js'
import { malformed, type SetupPart } from './parts/part.js'
import { recordEntryOf, undone, type RecordEntry } from './record.js'

/** What happens to one file. */
export interface PlannedStep {
  step: SetupStep
  target: string
  /** The file's new text, for `create` and `update`. */
  text: string | undefined
  /** What the record then says of the file. */
  entry: RecordEntry | undefined
  warning?: string
}

/** Plans each file that was asked for, and brings those of an earlier run up to date. */
export function planSetup(context: SetupContext, asked: readonly SetupPart[]): PlannedStep[] {
  const { client, force } = context
  const isShared = cameWithRepository(context)
  const outdated = partsFound(context, client).filter(
    ({ state, entry }) => state === 'stale' && (entry?.clients.includes(client) ?? isShared),
  )
  return onceEach([...asked.map((part) => look(context, part)), ...outdated]).map((found) => {
    const { part, text, state } = found
    if (state === 'foreign' && !force) return kept(found, 'is not what setup wrote', 'replaces')
    const after = state === 'current' ? text! : part.put(text ?? '')
    if (part.stateIn(after) !== 'current')
      throw malformed(part.path, 'it repeats a key, or has our entry in a form that cannot be edited')
    return moved(found, after, entryAfter(found, after, client, isShared), part.detail)
  })
}

function entryAfter(
  { entry, text, state, isUntouched }: PartOnDisk,
  after: string,
  client: string,
  isShared: boolean,
): RecordEntry | undefined {
  const clients = [...new Set([...(entry?.clients ?? []), client])]
  if (state === 'absent' || state === 'foreign') return recordEntryOf(clients, text, after)
  if (!entry) return isShared ? undefined : recordEntryOf(clients, text, after)
  // Once the user has edited the file, its first bytes are no longer what removal should give back.
  return isUntouched ? recordEntryOf(clients, undone(entry, text!), after) : { ...entry, clients }
}

export function planRemoval(context: SetupContext, kinds: readonly SetupPart['kind'][]): PlannedStep[] {
  const { client, force } = context
  const isShared = cameWithRepository(context)
  const inUse = CLIENT_NAMES.filter((other) => other !== client && registeredServer(context, other))
  return partsFound(context, client).flatMap((found): PlannedStep[] => {
    const { part, state, entry, text, target } = found
    if (!kinds.includes(part.kind) || (entry ? !entry.clients.includes(client) : !isShared && !force)) return []
    const others = entry
      ? entry.clients.filter((other) => other !== client)
      : inUse.filter((other) => partsFound(context, other).some((used) => used.target === target))
    const rest = entry && others.length > 0 ? { ...entry, clients: others } : undefined
    if (state === 'absent') return entry ? [moved(found, text, rest)] : []
    if (others.length === 0) return [removal(found, force)]
    return [stays(moved(found, text, rest, `still used by ${others.join(' and ')}`))]
  })
}

function removal(found: PartOnDisk, force: boolean): PlannedStep {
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
  { part, target, text }: PartOnDisk,
  after: string | undefined,
  entry: RecordEntry | undefined,
  detail?: string,
): PlannedStep {
  const action =
    after === text ? 'unchanged' : after === undefined ? 'delete' : text === undefined ? 'create' : 'update'
  return { step: { path: part.path, part: part.kind, action, ...(detail && { detail }) }, target, text: after, entry }
}

function stays(move: PlannedStep): PlannedStep {
  return { ...move, step: { ...move.step, action: 'keep' } }
}

function kept(found: PartOnDisk, why: string, verb: 'replaces' | 'removes'): PlannedStep {
  const warning = `Our entry in ${found.part.path} ${why}, so it stays. --force ${verb} it.`
  return { ...stays(moved(found, found.text, found.entry)), warning }
}
