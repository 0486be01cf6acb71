import type { Signals } from './linear.js'
const w = {
  fileAll: 3,
  fileTitle: 2,
  chunkAll: 2,
  chunkTitle: 1,
  nameTitle: 1.5,
  symbolTitle: 1,
  definesTitle: 1,
  mentioned: 2,
  frame: 2,
  notSource: -4,
  historyBest: 1,
}
export const FILE_WEIGHTS: Record<'long' | 'short', Signals<string>> = { long: w, short: w }
