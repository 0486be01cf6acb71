import { setFlagsFromString } from 'node:v8'
import { restrainOptimiserWith } from '../../syntax/tree-sitter/unoptimised.js'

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
  restrainOptimiserWith(keepWasmUnoptimised)
  if (!APPLIES) return
  setFlagsFromString(run === 'short' ? '--no-turbo-inlining' : '--turbo-inlining')
  setFlagsFromString(`--interrupt-budget=${BUDGETS[run].interrupt}`)
  setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${BUDGETS[run].inlined}`)
}

/**
 * Optimising a grammar takes far longer than parsing a few files with it, and the process cannot end meanwhile.
 * The flags go back after each file, as stored bytecode is only valid under those that the process started with.
 */
function keepWasmUnoptimised(): () => void {
  const flags = ['wasm-dynamic-tiering', 'wasm-tier-up']
  for (const flag of flags) setFlagsFromString(`--no-${flag}`)
  return () => {
    for (const flag of flags) setFlagsFromString(`--${flag}`)
  }
}
