import { estimateTokens } from '../../output/receipt.js'
import { sourceOf } from '../../repo/files/snapshot.js'
import type { SearchSpace } from '../context/search-space.js'
import { approachOf } from './calibration/stored.js'
import { boundedSearch, readingWhole, savedShareOf } from './savings/baselines.js'
import { attempt } from './shared/attempt.js'
import { pathRecallOf, type Case } from './shared/cases.js'
import { rounded } from './shared/statistics.js'

interface Side {
  tokens: number
  paths: string[]
  /** The share of the expected paths that were found. Absent where none were given. */
  pathRecall?: number
}

export interface AbData {
  basis: 'modelled'
  /** Whether the tree had uncommitted changes. */
  dirty: boolean
  revision: string | null
  pack: Side
  baseline: Side & {
    /** `oracle-assisted`: it was told which files to read, as no real search is. */
    kind: 'exact-search' | 'oracle-assisted'
    /** How many files hold the query as it stands. */
    matches: number
    searchTokens: number
    fileTokens: number
  }
  /** Negative where the pack is the longer. */
  savedTokens: number
  /** Null where either side found nothing, as there is then nothing to compare. */
  savedShare: number | null
}

/** The pack against an exact search that is followed by whole files. */
export async function packAgainstSearch(space: SearchSpace, one: Case, baselineFiles: number): Promise<AbData> {
  const { expectedPaths } = one
  const isAssisted = expectedPaths.length > 0
  const packed = await attempt(space, one, approachOf(space.repository))
  const search = await boundedSearch(space, one.query)
  const first = search.files.slice(0, baselineFiles).map(({ path }) => path)
  const read = readingWhole(space, isAssisted ? expectedPaths : first)
  const sideOf = (tokens: number, paths: readonly string[]): Side => ({
    tokens,
    paths: [...paths],
    ...(isAssisted && { pathRecall: rounded(pathRecallOf(expectedPaths, paths)) }),
  })
  const pack = sideOf(estimateTokens(packed.output), packed.paths)
  const baseline: AbData['baseline'] = {
    kind: isAssisted ? 'oracle-assisted' : 'exact-search',
    ...sideOf(search.tokens + read.tokens, read.paths),
    matches: search.files.length,
    searchTokens: search.tokens,
    fileTokens: read.tokens,
  }
  return {
    basis: 'modelled',
    ...sourceOf(space.indexed.snapshot),
    pack,
    baseline,
    savedTokens: baseline.tokens - pack.tokens,
    savedShare: packed.isEmpty ? null : savedShareOf(pack.tokens, baseline.tokens),
  }
}
