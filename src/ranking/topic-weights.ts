// Written by `npm run fit`.
export const TOPIC_WEIGHTS = {
  inOneChunk: 4.9,
  known: 4.73,
  inOneFile: 4.34,
  named: 2.67,
  rareNamed: 1.1,
  terms: -1.41,
  always: -2.1,
  size: -4.24,
}
