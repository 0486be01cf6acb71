import { setFlagsFromString } from 'node:v8'

/** Node 20's V8 has no middle compiler. Later ones do, and name these flags differently. */
const APPLIES = process.versions.v8.startsWith('11.')

/** How much bytecode a function runs before it is optimised, and how much is inlined into it. `long` has V8's own. */
const BUDGETS = {
  short: { interrupt: 400_000, inlined: 920 },
  long: { interrupt: 67_584, inlined: 920 },
  // With more inlined, each file of a new kind makes V8 compile most of the indexer again.
  build: { interrupt: 67_584, inlined: 300 },
}

/**
 * A warm query is over before most of what V8 starts to optimise can run, and that work only takes processor time
 * from it. An index build runs long enough to profit.
 */
export function optimiseFor(run: keyof typeof BUDGETS): void {
  if (!APPLIES) return
  setFlagsFromString(run === 'short' ? '--no-turbo-inlining' : '--turbo-inlining')
  setFlagsFromString(`--interrupt-budget=${BUDGETS[run].interrupt}`)
  setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${BUDGETS[run].inlined}`)
}
