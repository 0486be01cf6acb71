// Written by `npm run fit`.
export const CONFIDENCE_WEIGHTS = {
  lead: 0.67,
  rivalImported: 0.59,
  rivalChangesWith: 0.51,
  nameDensity: 0.33,
  always: -0.14,
  notSource: -0.17,
}
