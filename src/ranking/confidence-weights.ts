// Written by `npm run fit`.
export const CONFIDENCE_WEIGHTS = {
  lead: 0.68,
  rivalImported: 0.61,
  rivalChangesWith: 0.43,
  nameDensity: 0.34,
  always: -0.13,
  notSource: -0.17,
}
