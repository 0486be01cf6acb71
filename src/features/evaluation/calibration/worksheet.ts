import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { discard, openCache, type Cache } from '../../../repo/cache/private-state.js'
import { writeCache, readCache, MAP_CACHE } from '../../../repo/files/cached.js'
import type { Repository } from '../../../repo/repository.js'
import { digestOf } from '../../../util/digest.js'
import { HOUR_MS } from './freshness.js'
import type { Score } from './grid.js'
import type { CalibrationPlan, Sample } from './plan.js'

const NAME = 'calibration-steps'

/** After this many steps in a row that finish nothing, the work rests, so that it does not cost every call. */
const MOST_STALLS = 3
const REST_MS = 24 * HOUR_MS

interface Stored {
  /** The plan, with the fingerprint of the settings that it was made from. */
  plan?: CalibrationPlan & { fingerprint: string }
  /** The scores of each case, by its digest. */
  scores: Record<string, Score[]>
  /** When each stalled step ended. */
  stalls: number[]
}

/** What the automatic calibration has worked out so far, so that no step repeats the one before. It is a cache. */
export class Worksheet {
  private hasMoved = false

  private constructor(
    private readonly cache: Cache,
    private readonly key: string,
    private readonly stored: Stored,
    private readonly pastFolder: string,
  ) {}

  /** Undefined where nothing can be kept from one call to the next. */
  static open({ root, workTree, config }: Repository): Worksheet | undefined {
    const [cache, key] = [openCache(root, workTree), JSON.stringify(config)]
    if (cache.writable === undefined) return undefined
    const content = readCache(cache, NAME, key)
    const stored: Stored = content ? (JSON.parse(content.toString()) as Stored) : { scores: {}, stalls: [] }
    stored.stalls = stored.stalls.filter((at) => at > Date.now() - REST_MS)
    return new Worksheet(cache, key, stored, join(cache.writable, MAP_CACHE, 'calibration-past'))
  }

  get isResting(): boolean {
    return this.stored.stalls.length >= MOST_STALLS
  }

  /** Where the index of the last revision waits for the next step, which then reads only what differs from it. */
  folderForThePast(): string {
    mkdirSync(this.pastFolder, { recursive: true })
    return this.pastFolder
  }

  async plan(fingerprint: string, make: () => Promise<CalibrationPlan>): Promise<CalibrationPlan> {
    if (this.stored.plan?.fingerprint === fingerprint) return this.stored.plan
    const plan = await make()
    this.stored.plan = { ...plan, fingerprint }
    this.hasMoved = true
    return plan
  }

  scoresOf(one: Sample): Score[] | undefined {
    return this.stored.scores[keyOf(one)]
  }

  enter(one: Sample, scores: Score[]): void {
    this.stored.scores[keyOf(one)] = scores
    this.hasMoved = true
  }

  /** The past stays as it is, so its cases serve the next calibration too. */
  finish({ training, heldOut }: CalibrationPlan): void {
    const past = [...training, ...heldOut].filter(({ commit }) => commit !== undefined)
    this.stored.scores = Object.fromEntries(past.map((one) => [keyOf(one), this.scoresOf(one)!]))
    this.hasMoved = true
    this.clear()
  }

  save(): void {
    this.stored.stalls = this.hasMoved ? [] : [...this.stored.stalls, Date.now()]
    // The plan may be what is wrong: a rebase can take its commits away.
    if (this.isResting) this.clear()
    writeCache(this.cache, NAME, this.key, Buffer.from(JSON.stringify(this.stored)))
  }

  private clear(): void {
    this.stored.plan = undefined
    discard(this.pastFolder)
  }
}

function keyOf({ query, expectedPaths, commit }: Sample): string {
  return digestOf(JSON.stringify([query, expectedPaths, commit]))
}
