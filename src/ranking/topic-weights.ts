// Written by `npm run fit`.
export const TOPIC_WEIGHTS = {
  inOneFile: 3.86,
  named: 3.53,
  inOneChunk: 3.51,
  known: 3.41,
  rareNamed: 2.53,
  terms: -1.29,
  always: -2.78,
  size: -3.02,
}
