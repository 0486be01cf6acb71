import { leadingMarkdown, visibleLines } from '../../../languages/markdown/text.js'
import type { Budget } from '../../../output/budget.js'
import { sumOf } from '../../../util/collections.js'
import type { BriefSection, SectionContent } from './data.js'

/** How many lines of each section are shown. One that is absent has not even its heading. */
type Shown = ReadonlyMap<SectionContent, number>

/** Where there are adapters, our own sections stop at this share of the budget until those have had their turn. */
const BEFORE_ADAPTERS = 0.6
const ADAPTER_SHARE = 1 / 3

/** Once no section can go on with its turn, so many more are tried: a shorter line may still fit. */
const MOST_ROUNDS = 6

/** The characters that a section's heading and count take. */
const SECTION_COST = 40

/** Gives each section lines in proportion to its weight, until the budget is full. */
export function shareOut<Result>(
  materials: readonly SectionContent[],
  budget: Budget<Result>,
  resultOf: (sections: BriefSection[], omitted: number) => Result,
): Result {
  const resultWith = (shown: Shown): Result => {
    const sections = materials.flatMap((material) => (shown.has(material) ? [cut(material, shown.get(material)!)] : []))
    const absent = materials.filter((material) => !shown.has(material))
    const unlisted = sumOf(absent, ({ lines, beyond = 0 }) => lines.length + beyond)
    return resultOf(sections, unlisted + sumOf(sections, ({ omitted }) => omitted))
  }
  const grown = (start: Shown, growing: readonly SectionContent[], within: Budget<Result>): Shown => {
    let shown = start
    for (let round = 0, open = growing; round < MOST_ROUNDS && open.length > 0; round++) {
      const [before, steps] = [shown, stepsOf(open, shown, within.tokens)]
      const after = (count: number): Shown => new Map([...before, ...steps.slice(0, count)])
      const taken = within.mostFitting(steps.length, (count) => resultWith(after(count)))
      shown = after(taken)
      open = taken === steps.length ? [] : open.filter((material) => material !== steps[taken]![0])
    }
    return shown
  }
  const own = materials.filter(({ kind }) => kind !== 'adapter')
  const adapters = materials.filter(({ kind }) => kind === 'adapter')
  let shown =
    adapters.length > 0
      ? grown(new Map(), own, budget.narrowed(budget.tokens * BEFORE_ADAPTERS))
      : new Map<SectionContent, number>()
  for (const adapter of adapters) {
    const used = budget.rough.measure(resultWith(shown))
    const share = budget.rough.narrowed(used + (budget.tokens - used) * ADAPTER_SHARE)
    shown = grown(
      shown,
      [adapter],
      share.also((result) => budget.fits(result)),
    )
  }
  return resultWith(grown(shown, own, budget))
}

/** Each next line of each section, in the order in which they get room. Step 0 of a section is its heading and count. */
function stepsOf(materials: readonly SectionContent[], shown: Shown, tokens: number): [SectionContent, number][] {
  const steps = materials.flatMap((material) => {
    const { lines, weight, title } = material
    const own: { step: [SectionContent, number]; turn: number }[] = []
    // No token is longer than a few dozen characters, nor usually than a few.
    for (
      let count = 0, size = title.length + SECTION_COST;
      count <= lines.length && size < 10 * tokens;
      size += (lines[count++]?.length ?? 0) + 1
    )
      if (count > (shown.get(material) ?? -1)) own.push({ step: [material, count], turn: size / weight })
    return own
  })
  return steps.sort((a, b) => a.turn - b.turn).map(({ step }) => step)
}

function cut({ kind, title, ref, lines, isProse, rows, beyond = 0 }: SectionContent, count: number): BriefSection {
  const { kept, omitted } = isProse
    ? leadingMarkdown(lines, count)
    : { kept: lines.slice(0, count), omitted: lines.length - count }
  return { kind, title, ...(ref && { ref }), lines: rows ? inFileOrder(kept, rows) : kept, omitted: omitted + beyond }
}

/** A fence that was added to close a block takes the place of the first line that is left out. */
function inFileOrder(kept: readonly string[], rows: readonly number[]): string[] {
  const placed = kept.map((line, at) => ({ line, row: rows[at] ?? Infinity })).sort((a, b) => a.row - b.row)
  return visibleLines(
    placed.flatMap(({ line, row }, at) => (row > (placed[at - 1]?.row ?? row) + 1 ? ['', line] : [line])),
  )
}
