// Written by `npm run fit`.
export const TOPIC_WEIGHTS = {
  inOneChunk: 4.89,
  known: 4.65,
  inOneFile: 4.4,
  named: 2.74,
  rareNamed: 0.99,
  terms: -1.38,
  always: -2.22,
  size: -4.08,
}
