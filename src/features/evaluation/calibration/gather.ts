import type { Progress } from '../../../code/index/refresh.js'
import { counterFor } from '../shared/progress.js'
import type { Revisions } from '../shared/revisions.js'
import { selectionsFor } from './grid.js'
import { planFor, type CalibrationInput, type CalibrationPlan, type Sample } from './plan.js'

export interface CalibrationCases {
  plan: CalibrationPlan
  selections: Map<Sample, string[][]>
}

/** Makes the cases, and ranks each of them once. */
export async function gatherCases(
  revisions: Revisions,
  materials: CalibrationInput,
  onProgress?: Progress,
): Promise<CalibrationCases> {
  const plan = await revisions.at(materials.commit, (space) => planFor(space, materials))
  const samples = [...plan.heldOut, ...plan.training]
  const tick = counterFor(onProgress, samples.length, 'Calibrating')
  const selections = await revisions.visit(samples, (space, one) => selectionsFor(space, one).finally(tick))
  return { plan, selections }
}
