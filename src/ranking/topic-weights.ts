// Written by `npm run fit`.
export const TOPIC_WEIGHTS = {
  inOneFile: 4.54,
  known: 4.53,
  inOneChunk: 4.22,
  named: 3.57,
  kind: 2.37,
  rareNamed: 1.07,
  always: -1.67,
  terms: -1.72,
  size: -3.87,
}
