import type { Problem } from '../../output/problems.js'
import type { Listing } from '../files/listing.js'
import { pathMatcher } from '../files/path-matcher.js'
import type { LoadedConfig } from './load.js'
import { warningAt } from './problems.js'
import { nameOf } from './validate.js'

/** Warnings for the `ignoredPaths` entries that hide no file, only because of their case or a stray space. */
export async function nearMisses(
  root: string,
  { config, placeOf }: LoadedConfig,
  listing: Listing,
): Promise<Problem[]> {
  const profiles = Object.entries(config.search?.profiles ?? {})
  const lists = [
    { at: ['source'], patterns: config.source?.ignoredPaths },
    ...profiles.map(([name, { ignoredPaths }]) => ({ at: ['search', 'profiles', name], patterns: ignoredPaths })),
  ]
  const paths = [...listing.leftOut.keys(), ...listing.files.keys()]
  const folded = paths.join('\0').toLowerCase()
  const warnings: Problem[] = []
  for (const { at, patterns = [] } of lists)
    for (const [position, pattern] of patterns.entries()) {
      const tidy = pattern.replace(/(?<![^/])\s+|(?<!\s)\s+(?![^/])/g, '').toLowerCase()
      // Most entries that match nothing name a folder that git ignores. That shows without compiling them.
      const literal = /[[{(]/.test(tidy) ? '' : tidy.split(/[*?/\\]/).reduce((a, b) => (b.length > a.length ? b : a))
      if (!folded.includes(literal) || paths.some(await pathMatcher(root, [pattern]))) continue
      const nearly = await pathMatcher(root, [tidy])
      const missed = tidy === '' ? undefined : [...listing.files.keys()].find((path) => nearly(path.toLowerCase()))
      if (missed === undefined) continue
      const key = [...at, 'ignoredPaths']
      const message = `${JSON.stringify(pattern)} in ${nameOf(key)} hides nothing, though it nearly matches ${missed}`
      const fix = tidy === pattern.toLowerCase() ? 'Write it in the case that the path has.' : 'Remove the stray space.'
      warnings.push(warningAt('unmatched_path', placeOf([...key, position]), message, fix))
    }
  return warnings
}
