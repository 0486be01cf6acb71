import type { SymbolFile } from '../../languages/shared/symbols.js'
import { lineOf } from '../../syntax/symbols/model.js'
import { usesByName } from './by-name.js'
import { kindOfMention, subjectOf, type Subject, type Use } from './reference.js'
import type { SymbolGraph } from './symbol-graph.js'
import { enclosingOf, ownerOf, placeOfType } from './types/names.js'

const MOST_FILES = 300

/**
 * The lines that still use definitions which are gone. One is resolved where its name is looked for in the place
 * that the definition had, and is no longer found. `moved` ones are still defined, elsewhere.
 */
export async function staleUsesOf(
  graph: SymbolGraph,
  removed: readonly Subject[],
  moved: readonly Subject[] = [],
): Promise<Use[]> {
  const visits = [...removed, ...moved].flatMap((subject) =>
    graph.filesHolding(subject.name, graph.languageOf(subject.path)).map((path) => ({ subject, path })),
  )
  const kept = new Set(graph.sourceFirst([...new Set(visits.map(({ path }) => path))]).slice(0, MOST_FILES))
  const isMoved = new Set(moved)
  const uses: Use[] = []
  graph.store.sought = [...new Set(visits.map(({ subject }) => subject.name))]
  await graph.forEach(visits, 'files', ({ subject, path }) => {
    const file = subject.declared && kept.has(path) ? graph.store.holding(path, [subject.name]) : undefined
    const markup = file?.rules.markupOf?.(path, graph.sourceOf(path).lines)
    // By its name alone, a use may be of another definition that remains.
    const isLast = !graph.types
      .definersOf(subject.name)
      .some((other) => graph.languageOf(other) === graph.languageOf(path))
    const byName =
      (!file?.isSound || markup) && (isLast || subject.kind === 'method')
        ? usesByName(graph.sourceOf(path), new Map([[subject.name, [subject]]]), markup)
        : []
    const found = [
      ...(file?.isSound ? staleIn(graph, file, subject) : []),
      ...byName.filter(({ kind }) => kind !== 'overrides'),
    ]
    for (const use of found) if (use.certainty === 'resolved' || !isMoved.has(subject)) uses.push(use)
  })
  return uses
}

function staleIn({ types, matcher, hierarchy }: SymbolGraph, file: SymbolFile, subject: Subject): Use[] {
  const old = subject.declared!
  const { path, rules } = file
  const owner = ownerOf(old)
  const place = owner ? placeOfType(owner) : rules.unitOf(subject.path)
  const mentions = file.mentions
    .filter(({ name, role }) => name === subject.name && role !== 'parameter')
    .flatMap((mention): Use[] => {
      const { absentFrom = [], brokenAt = [] } = mention.role === 'unsure' ? {} : types.bind(file, mention)
      const isStale = [...absentFrom, ...brokenAt].includes(place)
      if (!isStale && !matcher.mayBe(file, mention, old)) return []
      const within = (): Subject[] => enclosingOf(file, mention).map(subjectOf)
      return [
        {
          path,
          line: lineOf(mention),
          kind: kindOfMention(mention),
          certainty: isStale ? 'resolved' : 'possible',
          subject,
          within,
        },
      ]
    })
  const overrides = file.declarations
    .filter(({ name, kind }) => owner && name === subject.name && kind === 'function')
    .map((one) => file.symbol(one))
    .filter((symbol) => {
      const own = ownerOf(symbol)
      const ancestors = own ? [...hierarchy.ancestryOf(own).types.values()].filter(({ id }) => id !== own.id) : []
      const isStillDeclared = ancestors.some((type) => type.file.named(type.members ?? -1, symbol.name).length > 0)
      return !isStillDeclared && ancestors.some((type) => placeOfType(type) === place)
    })
  return [
    ...mentions,
    ...overrides.map((symbol): Use => ({
      path,
      line: lineOf(symbol),
      kind: 'overrides',
      certainty: 'resolved',
      subject,
      within: () => [subjectOf(symbol)],
    })),
  ]
}
