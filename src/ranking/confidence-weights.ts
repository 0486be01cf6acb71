// Written by `npm run fit`.
export const CONFIDENCE_WEIGHTS = {
  rivalImported: 0.83,
  lead: 0.68,
  rivalChangesWith: 0.45,
  nameDensity: 0.36,
  notSource: -0.12,
  always: -0.22,
}
