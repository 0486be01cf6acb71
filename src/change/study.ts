import { Tier } from '../graph/links/kinds.js'
import { Reach } from '../graph/links/reach.js'
import type { ChangeSet } from './change-set.js'
import type { PassedOver } from './data.js'
import type { Setting } from './setting.js'
import { symbolsOfChanges, type Symbols } from './symbols.js'
import { verdictOn } from './verdict.js'

export interface Unseen {
  path: string
  reason: string
  isShared: boolean
  isCode: boolean
}

/** A changed file that was looked at closely. */
export interface Subject {
  path: string
  symbols: Symbols | undefined
  /** By node, the symbols that it uses. */
  users: Map<number, Set<string>>
}

/** What is known of a change, for `impact` and `test affected` alike. */
export interface Study {
  /** All changed paths but those passed over. */
  counted: string[]
  passedOver: PassedOver[]
  unseen: Unseen[]
  subjects: Subject[]
  reach: Reach
}

/** Symbols only order the answer, so a larger change is followed by its imports alone past this many files. */
const MOST_SUBJECTS = 40

export async function studyChange(setting: Setting, { files, renamed }: ChangeSet): Promise<Study> {
  const { links } = setting
  const verdicts = new Map(files.map((change) => [change.path, verdictOn(setting, change)]))
  // Nothing imports the old path of a file that was moved with care. The new one answers for both.
  for (const { from, to } of renamed)
    if (
      verdicts.get(to)?.kind === 'seen' &&
      verdicts.get(from)?.kind === 'unseen' &&
      setting.roleOf(from) === setting.roleOf(to)
    )
      verdicts.set(from, { kind: 'seen' })
  const counted = files.filter(({ path }) => verdicts.get(path)!.kind !== 'passed')
  const isSource = ({ path }: { path: string }): number => Number(setting.roleOf(path) === 'source')
  const closest = counted.toSorted((a, b) => isSource(b) - isSource(a)).slice(0, MOST_SUBJECTS)
  const symbols = await symbolsOfChanges(setting.snapshot, closest)
  return {
    counted: counted.map(({ path }) => path),
    passedOver: [...verdicts].flatMap(([path, verdict]) =>
      verdict.kind === 'passed' ? [{ path, reason: verdict.reason }] : [],
    ),
    unseen: [...verdicts].flatMap(([path, verdict]) => (verdict.kind === 'unseen' ? [{ path, ...verdict }] : [])),
    subjects: closest.map(({ path }) => subjectOf(setting, path, symbols.get(path))),
    reach: Reach.from(
      links,
      counted.flatMap(({ path }) => links.nodeOf(path) ?? []),
      Object.values(Tier),
    ),
  }
}

export function subjectOf({ links, users }: Setting, path: string, symbols: Symbols | undefined): Subject {
  const node = links.nodeOf(path)
  return {
    path,
    symbols,
    users: node !== undefined && symbols ? users.of(node, symbols.offered) : new Map<number, Set<string>>(),
  }
}

/** The changed symbols that a file uses, and the file that they are from. */
export function usedBy({ subjects }: Study, node: number): { path: string; symbols: string[] } | undefined {
  const subject = subjects.find(({ users }) => users.has(node))
  return subject && { path: subject.path, symbols: [...subject.users.get(node)!] }
}
