// Written by `npm run fit`.
export const CONFIDENCE_WEIGHTS = {
  rivalImported: 0.78,
  lead: 0.69,
  rivalChangesWith: 0.47,
  nameDensity: 0.32,
  always: -0.14,
  notSource: -0.25,
}
