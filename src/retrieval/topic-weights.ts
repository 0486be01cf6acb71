// Written by `npm run fit`.
export const TOPIC_WEIGHTS = {
  inOneFile: 3.58,
  named: 3.54,
  known: 3.12,
  inOneChunk: 3.12,
  rareNamed: 2.4,
  rareInOneChunk: 1.89,
  terms: -1.24,
  always: -2.83,
  size: -3.14,
}
