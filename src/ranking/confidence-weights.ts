// Written by `npm run fit`.
export const CONFIDENCE_WEIGHTS = {
  rivalImported: 0.85,
  lead: 0.68,
  rivalChangesWith: 0.46,
  nameDensity: 0.35,
  notSource: -0.15,
  always: -0.21,
}
