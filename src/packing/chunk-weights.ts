import type { Signals } from '../retrieval/linear.js'
const w = { all: 2, title: 2, nameTitle: 1, linkedLine: 3, frameFunction: 2, branches: 1 }
export const CHUNK_WEIGHTS: Record<'long' | 'short', Signals<string>> = { long: w, short: w }
