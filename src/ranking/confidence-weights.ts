// Written by `npm run fit`.
export const CONFIDENCE_WEIGHTS = {
  lead: 0.75,
  always: 0.46,
  pointedAt: 0.28,
  long: 0.1,
  cover: 0.03,
  unknownWords: -0.07,
  longLead: -0.09,
  size: -0.26,
  notSource: -0.42,
}
