import type { FileLocation, Problem } from '../../../output/problems.js'
import type { JsonPath } from '../../../repo/config/json-document.js'
import { errorAt, warningAt } from '../../../repo/config/problems.js'
import { isTooComplex, SIMPLER_GLOBS } from '../../../util/glob-limits.js'
import { didYouMean } from '../../../util/suggest.js'
import type { Catalogue } from './catalogue.js'
import { PathSet } from './globs.js'
import type { Note } from './note.js'
import { lineIn } from './parse.js'

/** What is wrong between notes, and between a note and the tree. `textOf` gives a note's file. */
export async function crossProblems(
  catalogue: Catalogue,
  notes: readonly Note[],
  textOf: (note: Note) => string,
): Promise<Problem[]> {
  const { root, listing } = catalogue.snapshot
  const tree = new PathSet(root, [...listing.files.keys(), ...listing.leftOut.keys()])
  const problems: Problem[] = []
  for (const note of notes) {
    const placeOf = (at: JsonPath, written: string): FileLocation => ({
      file: note.path,
      line: lineIn(textOf(note), at, written),
    })
    // ADRs are read as they are, so one that other tools accept fails no check.
    const report = note.adr ? warningAt : errorAt
    if (catalogue.repeats.includes(note)) {
      const message = `the id ${note.id} is also that of ${catalogue.withId(note.id)!.path}`
      problems.push(errorAt('repeated_id', placeOf(['id'], note.id), message, 'Give one of them another id.'))
    }
    for (const [at, pattern] of note.active ? note.paths.entries() : []) {
      if ((await tree.matchedBy(pattern)).length > 0 || listing.has(pattern)) continue
      const place = placeOf(['paths', at], pattern)
      if (isTooComplex(pattern)) {
        problems.push(
          report('unmatched_path', place, `${pattern} is too complex a glob to match any file.`, SIMPLER_GLOBS),
        )
        continue
      }
      const cause = pattern.startsWith('!')
        ? ' Globs cannot be negated.'
        : suggestionFor(pattern, problems, listing.folders, listing.files.keys())
      const message = `${pattern} matches no file.${cause}`
      const fix = 'Write it from the root, or remove it; or set status: deprecated if the code is gone.'
      problems.push(report('unmatched_path', place, message, fix))
    }
    for (const [at, written] of note.supersedes.entries()) {
      const old = catalogue.meantBy(note, written)
      if (old && !leadsBackTo(catalogue, old, note)) continue
      const place = placeOf(['supersedes', at], written)
      const ids = catalogue.notes.map(({ id }) => id)
      problems.push(
        old
          ? report(
              'cycle',
              place,
              `superseding ${written} leads back to this note`,
              'Keep `supersedes` on the newer note only.',
            )
          : report(
              'unknown_id',
              place,
              `supersedes ${written}, which is no note.${suggestionFor(written, problems, ids)}`,
              'Use an id from `note list`.',
            ),
      )
    }
  }
  return problems
}

/** Looking for a near name is slow, and of little use once hundreds are wrong. */
function suggestionFor(written: string, found: readonly Problem[], ...known: Iterable<string>[]): string {
  return found.length > 50
    ? ''
    : didYouMean(
        written,
        known.flatMap((names) => [...names]),
      )
}

function leadsBackTo(catalogue: Catalogue, start: Note, target: Note): boolean {
  const reached = new Set([start])
  for (const note of reached)
    for (const written of note.supersedes) reached.add(catalogue.meantBy(note, written) ?? start)
  return reached.has(target)
}
