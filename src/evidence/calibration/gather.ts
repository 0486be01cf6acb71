import type { Progress } from '../../indexing/refresh.js'
import { counterFor } from '../progress.js'
import type { Revisions } from '../revisions.js'
import { selectionsFor } from './grid.js'
import { planFor, type Materials, type Plan, type Sample } from './plan.js'

export interface Gathered {
  plan: Plan
  selections: Map<Sample, string[][]>
}

/** Makes the cases, and ranks each of them once. */
export async function gatherCases(
  revisions: Revisions,
  materials: Materials,
  onProgress?: Progress,
): Promise<Gathered> {
  const plan = await revisions.at(materials.commit, (space) => planFor(space, materials))
  const samples = [...plan.heldOut, ...plan.training]
  const tick = counterFor(onProgress, samples.length, 'Calibrating')
  const selections = await revisions.visit(samples, (space, one) => selectionsFor(space, one).finally(tick))
  return { plan, selections }
}
