import { depthOf } from '../repo/folders.js'
import { callersOf } from './callers.js'
import type { Question } from './data.js'
import { nearestTest } from './nearest-tests.js'
import { lintConfig, nearestManifest, orientation } from './project-files.js'
import { helpersOf } from './related.js'
import type { Lead, Scene } from './scene.js'

const MOST_TESTED_FILES = 3
const MOST_CALLED_FILES = 10

/** What an extra weighs beside a main lead. */
const ASIDE = 0.1

/** What a stage offers beside the main leads, in order of their claim on a place. */
export function extrasOf(scene: Scene, main: readonly Lead[], shape: Pick<Question, 'stage' | 'showsSource'>): Lead[] {
  const [top] = main
  if (shape.stage === 'plan')
    return top ? orientation(scene, top.path, ASIDE) : orientation(scene, shallowestPath(scene), 1)
  if (!top) return []
  const source = main.filter(({ path }) => scene.roleOf(path) === 'source')
  if (shape.stage === 'review') return forReview(scene, top, source)
  if (source[0] !== top) return []
  const rivals = source.filter(({ weight }) => weight >= top.weight / 2).slice(0, scene.task.long ? 1 : 2)
  const [test = [], otherTest = []] = rivals.map((lead) => nearestTest(scene, lead))
  return [test, shape.showsSource ? helpersOf(scene, top) : [], nearestManifest(scene, top.path), otherTest].flat()
}

/** One of each kind comes before a second of any. */
function forReview(scene: Scene, top: Lead, source: readonly Lead[]): Lead[] {
  const changed = source.filter(({ reasons }) => reasons.includes('changed_file'))
  const [test = [], ...tests] = changed.slice(0, MOST_TESTED_FILES).flatMap((lead) => nearestTest(scene, lead) ?? [])
  const [caller = [], ...callers] = callersOf(scene, changed.slice(0, MOST_CALLED_FILES), ASIDE)
  return [test, caller, lintConfig(scene, top.path), tests, callers].flat()
}

function shallowestPath(scene: Scene): string {
  return scene.pathsOf(scene.corpus.index.paths.keys()).sort((a, b) => depthOf(a) - depthOf(b))[0] ?? ''
}
