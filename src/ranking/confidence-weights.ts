// Written by `npm run fit`.
export const CONFIDENCE_WEIGHTS = {
  lead: 0.69,
  rivalImported: 0.66,
  rivalChangesWith: 0.44,
  nameDensity: 0.32,
  always: -0.13,
  notSource: -0.18,
}
