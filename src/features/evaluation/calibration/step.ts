import { setTimeout } from 'node:timers/promises'
import type { Repository } from '../../../repo/repository.js'
import { stateFolderOf } from '../shared/record-files.js'
import { Revisions } from '../shared/revisions.js'
import { fitPolicy } from './fit.js'
import { scoresOf, selectionsFor } from './grid.js'
import { planFor, type CalibrationPlan } from './plan.js'
import { storeResult } from './result.js'
import type { CalibrationSettings } from './settings.js'
import { Worksheet } from './worksheet.js'

/** Under two seconds, with room for work that cannot be stopped halfway. */
const STEP_MS = 1300

class TimeUp extends Error {}

/** Works on a calibration for a short while, and stores its result if that completes it. */
export async function takeStep(repository: Repository, settings: CalibrationSettings): Promise<void> {
  const sheet = Worksheet.open(repository)
  if (!sheet || sheet.isResting) return
  // It throws where no result can be stored, which would otherwise be worked out again in every call.
  stateFolderOf(repository)
  try {
    const plan = await withinStep((stopIfLate) => fillIn(sheet, repository, settings, stopIfLate))
    if (!plan) return
    const fit = fitPolicy(plan, (one) => sheet.scoresOf(one)!, settings.thresholds)
    storeResult(repository, settings, fit)
    sheet.finish(plan)
  } finally {
    sheet.save()
  }
}

/** Undefined when time is up. A timer ends a wait for git; work that never waits has to look at the clock. */
async function withinStep<Result>(work: (stopIfLate: () => void) => Promise<Result>): Promise<Result | undefined> {
  const deadline = performance.now() + STEP_MS
  const stopIfLate = (): void => {
    if (performance.now() >= deadline) throw new TimeUp()
  }
  const timer = new AbortController()
  try {
    return await Promise.race([setTimeout(STEP_MS, undefined, { signal: timer.signal }), work(stopIfLate)])
  } catch (error) {
    if (error instanceof TimeUp) return undefined
    throw error
  } finally {
    timer.abort()
  }
}

async function fillIn(
  sheet: Worksheet,
  repository: Repository,
  settings: CalibrationSettings,
  stopIfLate: () => void,
): Promise<CalibrationPlan> {
  const revisions = new Revisions(repository, { stopIfLate, pastFolder: sheet.folderForThePast() })
  const plan = await sheet.plan(settings.fingerprint, () =>
    revisions.at(undefined, (space) => planFor(space, settings)),
  )
  const open = [...plan.heldOut, ...plan.training].filter((one) => !sheet.scoresOf(one))
  await revisions.visit(open, async (space, one) => {
    stopIfLate()
    sheet.enter(one, scoresOf(one, await selectionsFor(space, one)))
  })
  return plan
}
