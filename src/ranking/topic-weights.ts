// Written by `npm run fit`.
export const TOPIC_WEIGHTS = {
  known: 4.69,
  inOneFile: 4.62,
  inOneChunk: 3.95,
  named: 3.61,
  kind: 2.55,
  rareNamed: 0.97,
  always: -1.59,
  terms: -1.75,
  size: -3.88,
}
