import { excerptsOfOutline, excerptsOfRanges } from '../packing/excerpts.js'
import type { Excerpt, Offer } from '../packing/items.js'
import type { Question } from './data.js'
import { extrasOf } from './extras.js'
import type { Lead, Scene } from './scene.js'

/** A match with less chance than this gives up its place to a test, a config file or a helper. */
const NEGLIGIBLE = 0.02

type Shape = Pick<Question, 'stage' | 'limit' | 'showsSource'>

/** Adds what the stage offers beside the main leads, applies the limit, and reads the files that remain. */
export async function offersOf(scene: Scene, main: readonly Lead[], shape: Shape): Promise<Offer[]> {
  const extras = extrasOf(scene, main, shape)
  const paths = chosenPaths(main, extras, shape)
  if (shape.stage === 'plan') for (const path of paths) await scene.parse(path)
  return paths.flatMap((path) => {
    const offer = offerOf(
      scene,
      [...main, ...extras].filter((lead) => lead.path === path),
      shape,
    )
    // A file that became unreadable since it was indexed has nothing to show.
    return offer.excerpts.length > 0 || offer.standing === 'pinned' || offer.deleted ? [offer] : []
  })
}

function chosenPaths(main: readonly Lead[], extras: readonly Lead[], { stage, limit }: Shape): string[] {
  const chosen = new Set(main.filter(({ standing }) => standing === 'pinned').map(({ path }) => path))
  const take = (leads: readonly Lead[], upTo: number): void => {
    for (const { path } of leads) if (chosen.size < upTo) chosen.add(path)
  }
  take(main, Math.ceil(limit * 0.6))
  if (stage !== 'plan')
    take(
      main.filter(({ weight }) => weight >= NEGLIGIBLE),
      stage === 'review' ? limit - 1 : limit,
    )
  take(extras, limit)
  take(main, limit)
  // Source comes first, then the one-line tests and config files.
  const trailing = extras
    .filter(({ shows }) => shows === 'line')
    .sort((a, b) => Number(b.reasons[0] === 'test_file') - Number(a.reasons[0] === 'test_file'))
  const isStrong = ({ weight, path }: Lead): boolean =>
    weight >= NEGLIGIBLE || !trailing.some((extra) => extra.path === path)
  const order =
    stage === 'plan'
      ? [...main, ...extras]
      : [...main.filter(isStrong), ...extras.filter(({ shows }) => shows !== 'line'), ...trailing]
  return [...new Set(order.map(({ path }) => path))].filter((path) => chosen.has(path))
}

/** A file may be led to for several reasons; the first lead says how it is shown. */
function offerOf(scene: Scene, leads: readonly Lead[], { stage }: Shape): Offer {
  const first =
    leads.find(({ weight }) => weight >= NEGLIGIBLE) ?? leads.find(({ shows }) => shows === 'line') ?? leads[0]!
  const file = scene.open(first.path)
  const weight = Math.max(...leads.map((lead) => lead.weight))
  const excerptsOf = ({ path, ranges, weight: own }: Lead): Excerpt[] => {
    const onDisk = ranges
      ?.filter(({ start }) => start <= file.lines.length)
      .map((range) => ({
        ...range,
        end: Math.min(range.end, file.lines.length),
        line: range.line && Math.min(range.line, file.lines.length),
      }))
    const excerpts = onDisk ? excerptsOfRanges(file, onDisk) : []
    return (excerpts.length > 0 ? excerpts : scene.excerptsOf(path)).map((excerpt) => ({
      ...excerpt,
      value: excerpt.value * (weight > 0 ? own / weight : 1),
    }))
  }
  const [lead, ...rest] = excerptsOf(first)
  const others = leads.filter((other) => other !== first && other.ranges && other.weight > 0).flatMap(excerptsOf)
  const excerpts = lead ? [lead, ...[...rest, ...others].sort((a, b) => b.value - a.value)] : []
  const hasTask = scene.task.terms.size > 0
  const outlined = stage === 'plan' ? !first.shows : first.inCrowd && !hasTask && !first.ranges
  const outline = outlined ? excerptsOfOutline(file, hasTask || first.ranges ? excerpts : []) : []
  return {
    file,
    reasons: [...new Set(leads.flatMap(({ reasons }) => reasons))],
    weight,
    standing:
      leads.find(({ standing }) => standing === 'pinned')?.standing ??
      leads.find(({ standing }) => standing === 'listed')?.standing ??
      'optional',
    excerpts: outline.length > 0 ? outline : excerpts,
    shows: first.shows ?? (outline.length > 0 ? 'outline' : stage === 'plan' ? 'line' : 'source'),
    deleted: first.deleted,
  }
}
