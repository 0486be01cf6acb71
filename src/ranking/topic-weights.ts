// Written by `npm run fit`.
export const TOPIC_WEIGHTS = {
  known: 5.05,
  inOneFile: 4.2,
  inOneChunk: 3.76,
  named: 2.98,
  kind: 2.58,
  rareNamed: 1.43,
  terms: -1.62,
  always: -1.88,
  size: -3.91,
}
