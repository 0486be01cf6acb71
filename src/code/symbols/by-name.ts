import { codeOf } from '../../languages/lookup.js'
import { isDeclared, LineKind } from '../../syntax/outline.js'
import type { SourceFile } from '../files/source-file.js'
import { wordPattern } from './files/trim.js'
import type { ReferenceKind, Subject, Use } from './reference.js'

/** What follows a name that is called, with or without type arguments. */
const CALLED = /^(?:[!?]|\?\.|(?:::)?<[^()]{1,90}>)?\s{0,4}\(/

/** The definitions around a line, as the scanner sees them. */
export function subjectsAround(file: SourceFile, line: number): Subject[] {
  const around = file.outline.definitions
    .filter((one) => isDeclared(one) && one.start <= line && line <= one.end)
    .reverse()
  const functions = around.filter(({ kind }) => kind === 'function' || kind === 'method')
  return (functions.length > 0 ? functions : around.slice(0, 1)).map((one) => ({ ...one, path: file.path }))
}

/**
 * The lines that hold a subject's name outside of comments and strings, for where names cannot be resolved.
 * `subjects` are by the word to look for, and `lines` may be a part of the file.
 */
export function usesByName(
  file: SourceFile,
  subjects: ReadonlyMap<string, readonly Subject[]>,
  lines?: readonly string[],
): Use[] {
  const pattern = wordPattern([...subjects.keys()], 'g')
  if (!pattern) return []
  const { path } = file
  const { definitions, lineKinds } = file.outline
  const definedAt = new Map(definitions.filter(isDeclared).map((one) => [`${one.line} ${one.name}`, one]))
  const typeLines = new Set(
    definitions.filter(({ kind }) => kind === 'type' || kind === 'extension').map(({ line }) => line),
  )
  return (lines ?? codeOf(path, file.lines)).flatMap((code, row) => {
    const line = row + 1
    const named = new Set<string>()
    return [...code.matchAll(pattern)].flatMap(({ 0: word, index }): Use[] => {
      const candidates = subjects.get(word)!
      const [subject] = candidates as [Subject]
      // The first of a definition's line is its own name.
      const definition = named.has(word) ? undefined : definedAt.get(`${line} ${word}`)
      named.add(word)
      const isOwn = candidates.some((one) => one.path === path && one.line === line)
      if (definition && (isOwn || definition.kind !== 'method' || subject.kind !== 'method')) return []
      const isCalled = CALLED.test(code.slice(index + word.length, index + word.length + 100))
      if (subject.declared?.isConstructor && !isCalled) return []
      const kind: ReferenceKind = definition
        ? 'overrides'
        : lineKinds[row] === LineKind.import
          ? 'import'
          : subject.kind === 'type' &&
              typeLines.has(line) &&
              /(?:extends|implements|with|[<:,(])\s?[\w.:]{0,80}$/.test(code.slice(Math.max(index - 100, 0), index))
            ? 'extends'
            : isCalled
              ? 'call'
              : 'use'
      return [{ path, line, kind, certainty: 'possible', subject, within: () => subjectsAround(file, line) }]
    })
  })
}
