import { chunksOf, type LineRange } from '../indexing/chunks.js'
import { termsOf, WORD } from '../indexing/terms.js'
import { LineKind, type Definition } from '../languages/types.js'
import { lengthNorm, rarity, saturate } from '../retrieval/bm25.js'
import type { Place } from '../retrieval/task/references.js'
import type { LineTerms, TaskMatcher } from './line-terms.js'
import type { SourceFile } from './source-file.js'

export function chunkSignals(file: SourceFile, matcher: TaskMatcher, found: LineTerms) {
  const { task } = matcher
  const { definitions, lineKinds } = file.outline
  const chunks = chunksOf(file.outline)
  const owners = chunks.map(
    ({ start, end }) =>
      definitions.find(
        (d) => d.line >= start && d.line <= end && d.kind !== 'value' && d.kind !== 'type' && d.kind !== 'extension',
      ) ??
      file.enclosing(start) ??
      file.enclosing(end),
  )
  const counts = chunks.map(({ start, end }) => {
    const m = new Map<number, number>()
    for (let at = found.starts[start - 1]!; at < found.starts[end]!; at++)
      m.set(found.terms[at]!, (m.get(found.terms[at]!) ?? 0) + 1)
    return m
  })
  const having = new Map<number, number>()
  for (const m of counts) for (const t of m.keys()) having.set(t, (having.get(t) ?? 0) + 1)
  const rel = (v: number[]) => {
    const m = Math.max(...v, 1e-9)
    return v.map((x) => x / m)
  }
  const bm = (view: 'all' | 'title' | 'prose' | 'code' | 'joined') =>
    rel(
      chunks.map(({ start, end }, c) => {
        const norm = lengthNorm(found.lengths[end]! - found.lengths[start - 1]!, 80, 0.5)
        let s = 0
        counts[c]!.forEach(
          (n, t) =>
            (s +=
              Math.sqrt(matcher.rarities[t]! * rarity(having.get(t)!, chunks.length)) *
              saturate(n, norm) *
              matcher.weights[t]![view]),
        )
        return s
      }),
    )
  const all = bm('all'),
    title = bm('title'),
    prose = bm('prose'),
    code = bm('code'),
    joined = bm('joined')
  const match = all.map((v, c) => (v + title[c]!) / 2)
  const bestOfOwner = new Map<Definition | undefined, number>()
  const top = (c: number) =>
    definitions.find((d) => d.start <= chunks[c]!.end && d.end >= chunks[c]!.start && d.depth === 0)
  const tops = chunks.map((_, c) => top(c))
  const bestOfTop = new Map<Definition | undefined, number>()
  owners.forEach((o, c) => {
    if (o) bestOfOwner.set(o, Math.max(bestOfOwner.get(o) ?? 0, match[c]!))
    if (tops[c]) bestOfTop.set(tops[c], Math.max(bestOfTop.get(tops[c]) ?? 0, match[c]!))
  })
  const inName = (name: string | undefined, view: 'title' | 'all') =>
    name
      ? [...new Set(termsOf(name))].reduce((s, t) => {
          const w = task.terms.get(t)
          return s + (w ? Math.min(Math.max(w[view], w.joined), 2) * (matcher.rarityOf.get(t) ?? 1) : 0)
        }, 0)
      : 0
  const ownerName = (o?: Definition) =>
    o && o.qualifiedName !== o.name
      ? o.qualifiedName
          .slice(0, -o.name.length - 1)
          .split('.')
          .at(-1)
      : o?.kind === 'type'
        ? o.name
        : undefined
  const nameTitle = rel(owners.map((o) => inName(o?.name, 'title'))),
    nameAll = rel(owners.map((o) => inName(o?.name, 'all')))
  const ownerTitle = rel(owners.map((o) => inName(ownerName(o), 'title'))),
    ownerAll = rel(owners.map((o) => inName(ownerName(o), 'all')))
  const here = (p: Place) => p.path.split('/').at(-1) === file.path.split('/').at(-1)
  const places = task.places.filter(here),
    frames = task.frames.filter(here)
  const near = (ps: Place[], { start, end }: LineRange, w: number) =>
    Math.max(0, ...ps.map((p) => (p.line === undefined ? 0 : Math.exp(-Math.max(start - p.line, p.line - end, 0) / w))))
  const texts = chunks.map(({ start, end }) => file.lines.slice(start - 1, end).join('\n'))
  const holders = new Map<number, Set<number>>()
  texts.forEach((t, c) => matcher.phrases.find(t, (p) => holders.set(p, (holders.get(p) ?? new Set<number>()).add(c))))
  const pairs = chunks.map(() => 0),
    runs = chunks.map(() => 0)
  for (const [p, h] of holders) for (const c of h) (p < matcher.phrases.pairCount ? pairs : runs)[c]! += 1 / h.size
  const order = match
    .map((_, c) => c)
    .sort((a, b) => match[b]! - match[a]!)
    .slice(0, 3)
  const used = order.map((c) => new Set(texts[c]!.match(WORD)))
  return chunks.map((range, c) => {
    const o = owners[c]
    let codeLines = 0,
      comment = 0,
      imports = 0,
      branches = 0
    for (let l = range.start; l <= range.end; l++) {
      const k = lineKinds[l - 1]
      if (k === LineKind.code) {
        codeLines++
        if (/\b(?:if|elif|else|for|while|switch|match|case|try|unless|when)\b/.test(file.lines[l - 1]!)) branches++
      } else if (k === LineKind.comment) comment++
      else if (k === LineKind.import) imports++
    }
    const isFn = o?.kind === 'function' || o?.kind === 'method'
    const named = o && o.kind !== 'type' ? task.names.get(o.name) : undefined
    const on = ownerName(o),
      namedOwner = on ? task.names.get(on) : undefined
    const fi = frames.findIndex((f) => f.function === o?.name)
    return {
      range,
      owner: o,
      signals: {
        all: all[c]!,
        title: title[c]!,
        prose: prose[c]!,
        code: code[c]!,
        joined: joined[c]!,
        definitionMatch: isFn ? bestOfOwner.get(o)! : match[c]!,
        typeMatch: bestOfTop.get(tops[c]) ?? match[c]!,
        neighbours: Math.max(match[c - 1] ?? 0, match[c + 1] ?? 0),
        nameTitle: nameTitle[c]!,
        nameAll: nameAll[c]!,
        ownerTitle: ownerTitle[c]!,
        ownerAll: ownerAll[c]!,
        named: Number(!!named),
        namedAsCode: Number(!!named?.asCode),
        namedInTitle: Number(!!named?.inTitle),
        ownerNamed: Number(!!namedOwner),
        ownerNamedInTitle: Number(!!namedOwner?.inTitle),
        member: Number(!!o && task.names.has(`${on}.${o.name}`)),
        linkedLine: near(places, range, 10),
        frameLine: near(frames, range, 20),
        frameFunction: o && fi >= 0 ? 1 / (1 + fi) : 0,
        pairs: Math.log1p(pairs[c]!),
        quoted: Math.log1p(runs[c]!) / 2,
        calledByBest:
          o && isFn ? Math.max(...order.map((b, i) => (owners[b] !== o && used[i]!.has(o.name) ? match[b]! : 0))) : 0,
        codeLines: Math.log1p(codeLines) / 2,
        commentShare: comment / (range.end - range.start + 1),
        imports: Number(imports > 0),
        branches: Math.log1p(branches) / 2,
        top: Number(c === 0),
        inFunction: Number(isFn),
        opens: Number(!!o && o.line >= range.start),
        closes: Number(!!o && isFn && o.end <= range.end),
        constructor: Number(/^(?:__init__|__new__|constructor|initialize|new|__construct)$/.test(o?.name ?? '')),
        functionLength: isFn ? Math.log1p(o.end - o.start) / 4 : 0,
      },
    }
  })
}
