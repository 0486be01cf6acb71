import type { Config } from '../../config/schema.js'
import { roleOfFolder } from '../../indexing/roles.js'
import type { Atlas } from '../../map/atlas.js'
import { byImportance, codeCountsOf } from '../../map/importance.js'
import { writeFileRef } from '../../read/ref.js'
import { shortened } from '../../receipt/clip.js'
import type { Listing } from '../../repo/listing.js'
import { sumOf } from '../../repo/sum.js'
import { leadingMarkdown, underSection, visibleLines } from '../markdown.js'
import { byConfidence, isUndecided, labelOf, type Note } from '../notes/note.js'
import type { Material } from './data.js'
import type { Rules } from './rule-files.js'
import { rowsByWorth } from './rule-order.js'
import type { GitState } from './state.js'

/** Shares of the budget, while every section has more to say. What one leaves goes to the others. */
const WEIGHTS = { focus: 8, rules: 5, otherRules: 0.7, decisions: 2.5, notes: 2.5, modules: 2, state: 1 }

const USUAL_MOST = { decisions: 10, modules: 12 }
const LONGEST_PROSE_LINE = 700
const WRAPPED = new RegExp(`.{1,${LONGEST_PROSE_LINE}}(?: |$)|.{${LONGEST_PROSE_LINE}}`, 'gsu')
const LONGEST_ITEM = 160
const LEAST_NOTE_TOKENS = 5
const MOST_CHANGED_NAMES = 5

/** No budget has room for more. */
const MOST_LINES = 20_000

export function proseLines(lines: readonly string[]): string[] {
  // A table's padding can be half of its tokens.
  const unpadded = (line: string): string =>
    line.startsWith('|') ? line.replace(/ {2,}/g, ' ').replace(/-{4,}/g, '---') : line
  // A section is cut by lines, so a paragraph on one line is wrapped.
  const wrapped = (line: string): string[] =>
    line.length > LONGEST_PROSE_LINE ? line.match(WRAPPED)!.map((part) => part.trimEnd()) : [line]
  return underSection(leadingMarkdown(lines.map(unpadded).flatMap(wrapped), MOST_LINES).kept)
}

export function ruleSections({ applying, others }: Rules, focusWords: string): Material[] {
  const claims = applying.map(({ isFocused }, at) => (isFocused ? 2 : 1) / (1 + at / 4))
  const total = sumOf(claims)
  const files = applying.map(({ path, lines }, at): Material => {
    // The section's own heading says as much as the file's title.
    const isTitled =
      lines.length > 1 && lines[0]!.startsWith('# ') && lines.filter((line) => line.startsWith('# ')).length === 1
    const body = proseLines(isTitled ? visibleLines(lines.slice(1)) : lines)
    const rows = rowsByWorth(body, focusWords)
    const weight = (WEIGHTS.rules * claims[at]!) / total
    return {
      kind: 'rules',
      title: `Rules: ${path}`,
      ref: writeFileRef({ path }),
      lines: rows.map((row) => body[row]!),
      rows,
      weight,
      isProse: true,
    }
  })
  const lines = others.map(({ path, when }) => `- ${path}${when && `: ${shortened(when, LONGEST_ITEM / 2)}`}`)
  return [...files, { kind: 'rules', title: 'Rules for other files and tasks', lines, weight: WEIGHTS.otherRules }]
}

/** `focused` are listed first, and only there. */
export function noteSections(
  active: readonly Note[],
  focused: readonly Note[],
  config: Config,
  tokens: number,
): [Material, ...Material[]] {
  const listed = new Set(focused)
  // A note for some files is news to a reader only when those are at hand.
  const rest = active
    .filter((note) => !listed.has(note))
    .sort((a, b) => Number(a.paths.length > 0) - Number(b.paths.length > 0) || byConfidence(a, b))
  const decisions = rest.filter(({ kind }) => kind === 'decision')
  const others = rest.filter(({ kind }) => kind !== 'decision')
  const linesOf = (notes: readonly Note[], withKind: boolean, most = Infinity): Pick<Material, 'lines' | 'beyond'> =>
    firstLines(notes, Math.min(most, tokens / LEAST_NOTE_TOKENS), (note) => lineOf(note, withKind))
  return [
    { kind: 'focus', title: 'Notes on the focus', ...linesOf(focused, true), weight: WEIGHTS.focus },
    {
      kind: 'decisions',
      title: 'Decisions',
      ...linesOf(decisions, false, config.brief?.maxDecisions ?? USUAL_MOST.decisions),
      weight: WEIGHTS.decisions,
    },
    { kind: 'notes', title: 'Conventions, learnings and incidents', ...linesOf(others, true), weight: WEIGHTS.notes },
  ]
}

function firstLines<Item>(
  items: readonly Item[],
  most: number,
  lineOf: (item: Item) => string,
): Pick<Material, 'lines' | 'beyond'> {
  const lines = items.slice(0, most).map(lineOf)
  return { lines, beyond: items.length - lines.length }
}

function lineOf(note: Note, withKind: boolean): string {
  const { title, status, summary, ref } = note
  return `- ${title}${withKind || isUndecided(status) ? ` (${labelOf(note)})` : ''}${summary && `: ${summary}`} [${ref}]`
}

export function moduleSection(atlas: Atlas, listing: Listing, focus: readonly string[], config: Config): Material {
  const focused = focus.flatMap((path) => atlas.territory.domainOf(path)?.id ?? [])
  const byId = new Map(atlas.domains.map((domain) => [domain.id, domain]))
  const counts = codeCountsOf(atlas, listing)
  // A derived map also has a domain for the files at the root, and for each folder of documents.
  const isModule = (id: string): boolean => counts.has(id) && roleOfFolder(byId.get(id)!.boundaries[0]!) !== 'docs'
  const ids = [...new Set([...focused, ...byImportance(atlas, counts)])].filter((id) => atlas.authored ?? isModule(id))
  const listed = firstLines(ids, config.brief?.maxModules ?? USUAL_MOST.modules, (id) => {
    const { boundaries, description } = byId.get(id)!
    const places = boundaries.join() === id ? '' : ` (${shortened(boundaries.join(', '), LONGEST_ITEM / 2)})`
    return `- ${id}${places}: ${shortened(description, LONGEST_ITEM)}`
  })
  return {
    kind: 'modules',
    title: 'Modules',
    ...listed,
    weight: WEIGHTS.modules,
  }
}

export function stateSection({ changed }: Listing, { commits }: GitState, waiting: number): Material {
  const names = [...changed].sort().slice(0, MOST_CHANGED_NAMES)
  const more = changed.size > names.length ? ` and ${changed.size - names.length} more` : ''
  const lines = [
    ...(changed.size > 0 ? [`- Uncommitted: ${shortened(names.join(', '), LONGEST_ITEM)}${more}`] : []),
    ...(changed.size === 0 && commits.length > 0 ? ['- Nothing is uncommitted.'] : []),
    ...(waiting > 0 ? [`- Notes in the inbox, not yet promoted: ${waiting}`] : []),
    ...commits.map((commit) => `- ${shortened(commit, LONGEST_ITEM * 0.75)}`),
  ]
  return { kind: 'state', title: 'State', lines, weight: WEIGHTS.state }
}
